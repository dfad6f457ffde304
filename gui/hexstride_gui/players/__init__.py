"""The players’ screen. It is given frames of what they know, and can reach nothing else."""
