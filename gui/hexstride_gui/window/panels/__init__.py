"""What stands round the map: the bars, the turn order, the card, the log and a rule set's own panels."""
