"""Drawing with Qt: in the window, and to PNG and PDF. Nothing else in `render` needs Qt."""
