"""The clock, and how figures are printed."""

import sys
import time
from statistics import median

# Processor time leaves out whatever else the machine is doing. On Windows it ticks too coarsely.
clock = time.perf_counter if sys.platform == "win32" else time.process_time


def ms(work, *arguments, **keywords):
    start = clock()
    work(*arguments, **keywords)
    return (clock() - start) * 1000


def medians(cases, *sides):
    """Each side's median in ms. The sides take turns at each case, so that a slow spell falls on all alike."""
    return [median(times) for times in zip(*([ms(side, case) for side in sides] for case in cases), strict=True)]


def against(figure, aim, unit=""):
    return f"{figure:5.2f}{unit}" + ("" if figure <= aim else f"  MISSED: the aim is {aim:g}{unit}")


def ratio(title, over, under, aim):
    print(f"  {title:<44}{over:8.2f} ÷{under:7.2f} ms = {against(over / under, aim)}")
