use std::fmt;
use std::str::FromStr;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

const DAY_SECONDS: u64 = 24 * 60 * 60;
/// 9999-12-31, after which a year has five digits.
const LAST_DAY: u64 = 2_932_896;

/// A day in UTC, which prints and parses as YYYY-MM-DD.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Date {
    days_since_1970: u64,
}

impl Date {
    pub fn today() -> Self {
        Self::at(SystemTime::now())
    }

    pub(super) fn at(time: SystemTime) -> Self {
        let seconds = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        Self { days_since_1970: (seconds / DAY_SECONDS).min(LAST_DAY) }
    }

    /// The date's digits, such as 20270131, so that anyone can replay a day by its seed.
    pub fn daily_seed(self) -> u64 {
        let text = self.to_string();
        let digits = text.chars().filter_map(|letter| letter.to_digit(10));
        digits.fold(0, |seed, digit| seed * 10 + u64::from(digit))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let midnight = UNIX_EPOCH + Duration::from_secs(self.days_since_1970 * DAY_SECONDS);
        formatter.pad(&humantime::format_rfc3339(midnight).to_string()[.."YYYY-MM-DD".len()])
    }
}

impl FromStr for Date {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let midnight = humantime::parse_rfc3339(&format!("{text}T00:00:00Z"));
        midnight.map(Self::at).map_err(|_| format!("{text:?} is not a date such as 2027-01-31"))
    }
}

impl From<Date> for String {
    fn from(date: Date) -> Self {
        date.to_string()
    }
}

impl TryFrom<String> for Date {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
