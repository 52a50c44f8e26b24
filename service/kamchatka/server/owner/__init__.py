"""What the owner and the admins can see and do, and what members can do about each other."""
