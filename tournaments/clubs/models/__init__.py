from tournaments.clubs.models.cards import Card
from tournaments.clubs.models.clubs import Club, Kind, Member, Role
from tournaments.clubs.models.practice import Assignment, Task
from tournaments.clubs.models.progress import Study

__all__ = ["Assignment", "Card", "Club", "Kind", "Member", "Role", "Study", "Task"]
