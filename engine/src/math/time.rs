use std::time::Duration;

/// `time` modulo `period`, exactly. A zero period gives zero.
pub(crate) fn remainder(time: Duration, period: Duration) -> Duration {
    Duration::from_nanos_u128(time.as_nanos().checked_rem(period.as_nanos()).unwrap_or(0))
}
