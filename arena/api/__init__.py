"""The jobs that the commands and `arena.run` do, without any printing."""
