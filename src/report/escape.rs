//! Keeps a user's text from acting on a terminal.

/// Makes a solver's output safe to print: control characters other than line ends and tabs are escaped.
pub(crate) fn escape(text: &str) -> String {
    let reorders_text = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if (c.is_control() && c != '\n' && c != '\t')
            || reorders_text(c)
            || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
        {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped
}
