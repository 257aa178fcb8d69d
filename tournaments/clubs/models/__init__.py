from tournaments.clubs.models.cards import Card
from tournaments.clubs.models.clubs import LEADING_ROLES, Club, Kind, Member, Removal, Role
from tournaments.clubs.models.lessons import Lesson, LessonTable, Seating
from tournaments.clubs.models.practice import Assignment, Task
from tournaments.clubs.models.progress import Study
from tournaments.clubs.models.seasons import Claim, Season

__all__ = [
    "LEADING_ROLES",
    "Assignment",
    "Card",
    "Claim",
    "Club",
    "Kind",
    "Lesson",
    "LessonTable",
    "Member",
    "Removal",
    "Role",
    "Season",
    "Seating",
    "Study",
    "Task",
]
