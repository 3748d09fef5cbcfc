"""What any command needs: time limits, files, errors, arguments and processes."""
