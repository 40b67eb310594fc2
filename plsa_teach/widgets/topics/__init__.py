"""The topic browser: topics and the texts behind them."""
