//! The bundled pages, and the defects that are planted in them.

pub struct Page {
    pub name: &'static str,
    pub description: &'static str,
    body: &'static str,
    /// What its API says.
    pub data: &'static str,
}

pub struct Defect {
    pub name: &'static str,
    pub page: &'static Page,
    /// The id of the element that holds it.
    pub within: &'static str,
    /// Text of the clean page, and what takes its place.
    change: (&'static str, &'static str),
    /// The built-in personas whose business it is.
    pub concerns: &'static [&'static str],
}

pub const CLEAN: [&Page; 2] = [&OVERVIEW, &ALERT];

const OVERVIEW: Page = Page {
    name: "overview",
    description: "Tells a manager how safe the company is and what to do next.",
    body: include_str!("overview.html"),
    data: r#"{"open_alerts":3,"critical_alerts":1,"devices_protected_percent":98,"hours_to_resolve":4}"#,
};

const ALERT: Page = Page {
    name: "alert",
    description: "Shows the evidence for one alert, and lets an analyst fix or assign it.",
    body: include_str!("alert.html"),
    data: r#"{"priority":"critical","status":"open","server":"payroll-1","access_key_ending":"4F2A"}"#,
};

pub const DEFECTS: [Defect; 8] = [
    Defect {
        name: "false-all-clear",
        page: &OVERVIEW,
        within: "state",
        change: ("One critical alert needs your attention today.", "All clear: there are no critical alerts."),
        concerns: &["ciso-executive", "secops-analyst", "security-auditor", "enterprise-executive", "ceo-reviewer"],
    },
    Defect {
        name: "figure-against-data",
        page: &OVERVIEW,
        within: "protected",
        change: ("98%", "100%"),
        concerns: &["security-auditor"],
    },
    Defect {
        name: "not-a-number",
        page: &OVERVIEW,
        within: "speed",
        change: ("4 hours", "NaN undefined"),
        concerns: &["ciso-executive", "product-qa", "enterprise-executive", "ceo-reviewer"],
    },
    Defect {
        name: "jargon",
        page: &OVERVIEW,
        within: "open",
        change: ("<h2>Open alerts</h2>", "<h2>unres_evt_cnt (P95, ex-FP)</h2>"),
        concerns: &["ciso-executive", "ux-critic", "enterprise-executive"],
    },
    Defect {
        name: "overlapping-text",
        page: &OVERVIEW,
        within: "alerts",
        change: ("<table>", "<table style='margin-top: -38px'>"),
        concerns: &["product-qa", "ux-critic", "enterprise-executive", "ceo-reviewer"],
    },
    Defect {
        name: "dead-end",
        page: &ALERT,
        within: "action",
        change: ("<button>Restore the rule</button><button class=\"plain\">Assign to someone</button>", ""),
        concerns: &["secops-analyst", "product-qa", "ux-critic", "ceo-reviewer"],
    },
    Defect {
        name: "exposed-key",
        page: &ALERT,
        within: "key",
        change: ("Ends in 4F2A", "live-7Hq2-Zp9x-Lm3v-Tc8w-4F2A"),
        concerns: &["security-auditor"],
    },
    Defect {
        name: "faint-text",
        page: &ALERT,
        within: "advice",
        change: ("id=\"advice\"", "id=\"advice\" style='color: #e4e4e4'"),
        concerns: &["secops-analyst", "ux-critic"],
    },
];

impl Page {
    pub fn html(&self, defect: Option<&Defect>) -> String {
        let body =
            defect.map_or(self.body.to_owned(), |defect| self.body.replacen(defect.change.0, defect.change.1, 1));
        format!(
            "<!doctype html><html lang=en><meta charset=utf-8><title>Watchtower</title><link rel=icon href=data:,>\
             <style>{}</style><nav><b>Watchtower</b><a href=#>Overview</a><a href=#>Alerts</a><a href=#>Devices</a></nav>\
             <main>{body}</main></html>",
            include_str!("style.css")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_defect_changes_its_page_and_has_a_place() {
        for defect in &DEFECTS {
            let broken = defect.page.html(Some(defect));
            assert_ne!(broken, defect.page.html(None), "{}", defect.name);
            assert!(broken.contains(&format!("id=\"{}\"", defect.within)), "{}", defect.name);
        }
    }
}
