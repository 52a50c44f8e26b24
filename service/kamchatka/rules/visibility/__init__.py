"""What each viewer may know. Nothing outside this folder hides anything."""
