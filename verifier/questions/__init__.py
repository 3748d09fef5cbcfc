"""The questions, the engines that decide them, and how their bounds close."""
