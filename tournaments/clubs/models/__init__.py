from tournaments.clubs.models.clubs import Club, Kind, Member, Role

__all__ = ["Club", "Kind", "Member", "Role"]
