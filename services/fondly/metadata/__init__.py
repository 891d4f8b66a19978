"""Reading when, where and with what a picture was taken, and writing tags that other tools read."""
