from django.dispatch import Signal

# With `user`, outside any transaction: the name at their seats has changed.
renamed = Signal()

# With `user`. Receivers return the names of the others in the rooms and events that the user is in.
names_nearby_requested = Signal()

# With `guest`, first in the transaction below: for locks that must be taken before any game's.
hand_over_starting = Signal()

# With `guest` and `user`, in one transaction: a guest has signed up or logged in, and takes their
# things along. `renamed` follows the commit.
guest_became_user = Signal()

# With `user_id`, after the commit: a session or token of theirs may have ended.
access_changed = Signal()

# With `user`. Receivers return their files for the download, as {name: chunks of bytes}.
data_requested = Signal()

# With `user`, outside any transaction: banned or about to be deleted, they leave what they are in.
leaving = Signal()

# With `user` and `stand_in`, in the transaction that deletes the user. What other people's results
# depend on passes to the stand-in, an account with no name that nobody can use.
deleting = Signal()
