//! Plans a capture and runs the browser driver.
