"""The screens of the app. One is on top of the stack, and gets the input."""
