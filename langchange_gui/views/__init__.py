"""The tabs in the centre of the window. To add one, subclass View and list it in `tabs`."""
