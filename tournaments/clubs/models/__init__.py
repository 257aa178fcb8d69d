from tournaments.clubs.models.cards import Card
from tournaments.clubs.models.clubs import Club, Kind, Member, Role

__all__ = ["Card", "Club", "Kind", "Member", "Role"]
