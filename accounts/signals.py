from django.dispatch import Signal

# With `user`, outside any transaction: their name has changed, so their games must show the new
# one.
renamed = Signal()

# With `user`. Receivers return the names of the others in the rooms and events that the user is in.
names_nearby_requested = Signal()

# With `user`. Receivers return the ids of the classes that the user teaches.
classrooms_requested = Signal()

# With `guest`, just before `guest_became_user` and in its transaction. Receivers take the locks
# that must come before any game's.
hand_over_starting = Signal()

# With `guest` and `user`, in one transaction: a guest has signed up or logged in, and takes their
# things along. `renamed` follows the commit.
guest_became_user = Signal()

# With `user_id`, after the commit: a session or token of theirs may have ended.
access_changed = Signal()

# With `user`. Receivers return their files for the download, as {name: chunks of bytes}.
data_requested = Signal()

# With `user`, outside any transaction: they are banned, about to be deleted, or moving into a
# class. Receivers take them out of their games and events.
leaving = Signal()

# With `user`, after `leaving` and outside any transaction, unless they are only banned. Receivers
# erase what is too large for the one transaction of `deleting`.
deletion_starting = Signal()

# With `user` and `stand_in`, in the transaction that deletes the user. What other people's results
# depend on passes to the stand-in, an account with no name that nobody can use.
deleting = Signal()

# With `user` and `stand_in`, in one transaction, after `leaving`: an account has become a pupil's.
# Receivers cut its ties to everything outside its class, and leave other people's results whole.
withdrawing = Signal()

# With `user`, in the transaction that makes the account a program's. Receivers take the locks
# without which it could get a rated game meanwhile.
automation_starting = Signal()

# With `user`. Receivers return whether the user has a rated game, or is about to be dealt one.
rated_games_requested = Signal()

# With `user`, outside any transaction: the account is now a program's. Receivers take it out of
# what is only for people.
automated = Signal()
