//! The few SVG shapes that the plots are made of.

pub(super) const INK: &str = "#222222";
pub(super) const FAINT: &str = "#666666";
pub(super) const GRID: &str = "#e2e2e2";
pub(super) const ACCENT: &str = "#0b62a4";

pub(super) type Point = (f64, f64);

#[derive(Debug, Clone, Copy)]
pub(super) enum Style {
    Title,
    Note,
    Left,
    Centred,
    Right,
    /// Centred, and read from the bottom up.
    Upright,
    /// Centred, for a number on a mark.
    Small,
}

#[derive(Debug, Default)]
pub(super) struct Canvas(String);

impl Canvas {
    pub(super) fn line(&mut self, from: Point, to: Point, colour: &str) {
        self.stroke(from, to, colour, "");
    }

    pub(super) fn dashed_line(&mut self, from: Point, to: Point) {
        self.stroke(from, to, FAINT, r#" stroke-dasharray="5 4""#);
    }

    fn stroke(&mut self, (x1, y1): Point, (x2, y2): Point, colour: &str, more: &str) {
        self.add(format!(
            r#"<line x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}" stroke="{colour}"{more}/>"#
        ));
    }

    /// An estimate on its interval.
    pub(super) fn estimate(&mut self, (x, y): Point, low: Point, high: Point) {
        self.stroke(low, high, ACCENT, r#" stroke-width="1.6""#);
        self.add(format!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="{ACCENT}"/>"#
        ));
    }

    pub(super) fn bar(&mut self, (x, y): Point, width: f64, height: f64) {
        self.add(format!(
            r##"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="#9cc3e0"/>"##
        ));
    }

    pub(super) fn text(&mut self, (x, y): Point, style: Style, text: &str) {
        let look = match style {
            Style::Title => r#" font-size="16" font-weight="bold""#.into(),
            Style::Note => format!(r#" font-size="11" fill="{FAINT}""#),
            Style::Left => String::new(),
            Style::Centred => r#" text-anchor="middle""#.into(),
            Style::Right => r#" text-anchor="end""#.into(),
            Style::Upright => {
                format!(r#" text-anchor="middle" transform="rotate(-90 {x:.1} {y:.1})""#)
            }
            Style::Small => r#" font-size="10" text-anchor="middle""#.into(),
        };
        let text = escape(text);
        self.add(format!(
            r#"<text x="{x:.1}" y="{y:.1}"{look}>{text}</text>"#
        ));
    }

    fn add(&mut self, element: String) {
        self.0 += &element;
        self.0.push('\n');
    }

    pub(super) fn finish(self, title: &str, width: f64, height: f64) -> String {
        let (title, body) = (escape(title), self.0);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{INK}">
<title>{title}</title>
<rect width="100%" height="100%" fill="white"/>
{body}</svg>
"#
        )
    }
}

/// For the content of an element. XML has no way to write most control characters.
fn escape(text: &str) -> String {
    let is_unwritable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_unwritable, "\u{fffd}");
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
