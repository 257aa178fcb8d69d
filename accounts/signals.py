from django.dispatch import Signal

# With `user`, whose name has changed.
renamed = Signal()

# With `guest` and `user`: a guest has signed up or logged in, and takes their things along.
guest_became_user = Signal()
