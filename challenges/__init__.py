"""One code for many breakers: "Break my code" and the daily code. Attempts are solo matches."""
