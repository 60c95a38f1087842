//! Which addresses a webhook may have.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use url::Url;

/// Metadata services that lie outside the link-local ranges: Alibaba's, and those of AWS and Google over IPv6.
const METADATA: [IpAddr; 4] = [
    IpAddr::V4(Ipv4Addr::new(100, 100, 100, 200)),
    IpAddr::V6(Ipv6Addr::new(0xfd00, 0xec2, 0, 0, 0, 0, 0, 0x254)),
    IpAddr::V6(Ipv6Addr::new(0xfd00, 0xec2, 0, 0, 0, 0, 0, 0x23)),
    IpAddr::V6(Ipv6Addr::new(0xfd20, 0xce, 0, 0, 0, 0, 0, 0x254)),
];

#[derive(Clone, Copy)]
pub struct Guard {
    pub refuses: fn(IpAddr) -> bool,
}

impl Guard {
    pub fn new(allow_local: bool) -> Self {
        Self { refuses: if allow_local { |_| false } else { is_local } }
    }

    pub fn check_scheme(url: &Url) -> Result<(), String> {
        let known = matches!(url.scheme(), "http" | "https");
        known.then_some(()).ok_or_else(|| "the address must start with http:// or https://.".into())
    }

    /// `addresses` are all that `host` resolved to.
    pub fn check(self, host: &str, addresses: &[SocketAddr]) -> Result<(), String> {
        addresses.iter().map(SocketAddr::ip).find(|&ip| (self.refuses)(ip)).map_or(Ok(()), |ip| {
            Err(format!(
                "{host} is at {ip}, a loopback or link-local address. Use another, or ask the administrator to set \
                 the Helm value notifications.allowLocalAddresses."
            ))
        })
    }
}

fn is_local(address: IpAddr) -> bool {
    METADATA.contains(&address)
        || match address {
            // Linux takes 0.0.0.0 to mean this host.
            IpAddr::V4(v4) => v4.is_loopback() || v4.is_link_local() || v4.octets()[0] == 0,
            IpAddr::V6(v6) => {
                let nat64 = v6.segments()[..6] == [0x64, 0xff9b, 0, 0, 0, 0];
                // `::` and `::1` come out of this as addresses in 0.0.0.0/8.
                let within = v6.to_ipv4().or_else(|| nat64.then(|| Ipv4Addr::from_bits(v6.to_bits() as u32)));
                v6.is_unicast_link_local() || within.is_some_and(|v4| is_local(v4.into()))
            }
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_local_address_is_refused_and_cluster_addresses_are_not() {
        let local = "127.0.0.1 127.9.9.9 0.0.0.0 169.254.169.254 169.254.0.1 ::1 :: fe80::1 febf::1 ::ffff:127.0.0.1 \
            ::ffff:169.254.169.254 64:ff9b::a9fe:a9fe fd00:ec2::254 100.100.100.200";
        let other = "10.96.0.10 192.168.1.1 172.16.0.1 100.64.0.1 203.0.113.7 fd00::10 2001:db8::1 ::ffff:10.0.0.1";
        for (addresses, expected) in [(local, true), (other, false)] {
            for address in addresses.split_whitespace() {
                assert_eq!(is_local(address.parse().unwrap()), expected, "{address}");
            }
        }
    }

    #[test]
    fn one_local_address_among_a_names_addresses_refuses_it_unless_the_administrator_allows() {
        let addresses = ["203.0.113.7:80".parse().unwrap(), "127.0.0.1:80".parse().unwrap()];
        assert!(Guard::new(false).check("both.example", &addresses).unwrap_err().contains("127.0.0.1"));
        assert_eq!(Guard::new(true).check("both.example", &addresses), Ok(()));
    }
}
