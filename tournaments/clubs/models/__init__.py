from tournaments.clubs.models.cards import Card
from tournaments.clubs.models.clubs import Club, Kind, Member, Removal, Role
from tournaments.clubs.models.lessons import Lesson, LessonTable, Seating
from tournaments.clubs.models.practice import Assignment, Task
from tournaments.clubs.models.progress import Study

__all__ = [
    "Assignment",
    "Card",
    "Club",
    "Kind",
    "Lesson",
    "LessonTable",
    "Member",
    "Removal",
    "Role",
    "Seating",
    "Study",
    "Task",
]
