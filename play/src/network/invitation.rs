//! The address that phones open, as text and as a QR code.

use std::net::Ipv4Addr;

use qrcode::render::unicode::Dense1x2;
use qrcode::{Color, QrCode};

use crate::secret::Secret;

pub struct Invitation {
    /// The server's address on each network that it listens to. The likeliest for phones comes first.
    pub addresses: Vec<String>,
    pub code: Secret,
    qr: QrCode,
}

impl Invitation {
    pub(super) fn new(listen: Ipv4Addr, port: u16, code: Secret) -> Self {
        let own = if listen.is_unspecified() { likeliest_first(own_addresses()) } else { vec![listen] };
        let addresses = Vec::from_iter(own.iter().map(|address| format!("http://{address}:{port}/")));
        let qr = QrCode::new(link(&addresses[0], &code)).expect("an address is short enough for a QR code");
        Self { addresses, code, qr }
    }

    /// The QR code's rows, with `1` for a dark square and `0` for a light one.
    pub fn qr_rows(&self) -> Vec<String> {
        let row = |squares: &[Color]| squares.iter().map(|square| square.select('1', '0')).collect();
        self.qr.to_colors().chunks(self.qr.width()).map(row).collect()
    }

    /// The same for a terminal, where the letters are taken to be lighter than their background.
    pub fn text(&self) -> String {
        let qr = self.qr.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        let mut text = format!("Phones join at {}\n{qr}\n", link(&self.addresses[0], &self.code));
        for other in &self.addresses[1..] {
            text += &format!("On another of this computer's networks: {}\n", link(other, &self.code));
        }
        text
    }
}

/// The code comes after the `#`, which a browser does not send when it loads the page.
fn link(address: &str, code: &Secret) -> String {
    format!("{address}#/join/{}", code.as_str())
}

fn own_addresses() -> Vec<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter(|it| it.is_oper_up());
    let addresses = interfaces.filter_map(|interface| match interface.addr {
        if_addrs::IfAddr::V4(address) => Some(address.ip),
        if_addrs::IfAddr::V6(_) => None,
    });
    addresses.collect()
}

/// Home routers mostly give out 192.168 or 10, while 172 is often a container's. Loopback is the last resort.
fn likeliest_first(mut addresses: Vec<Ipv4Addr>) -> Vec<Ipv4Addr> {
    addresses.retain(|address| !address.is_loopback() && !address.is_link_local());
    addresses.sort_by_key(|address| (!address.is_private(), address.octets()[0] != 192, address.octets()[0] != 10));
    if addresses.is_empty() { vec![Ipv4Addr::LOCALHOST] } else { addresses }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_on_every_address_offers_those_that_the_computer_has() {
        let invitation = Invitation::new(Ipv4Addr::UNSPECIFIED, 8642, Secret::join_code().unwrap());
        let own = Vec::from_iter(own_addresses().iter().map(|address| format!("http://{address}:8642/")));
        assert!(invitation.addresses.iter().all(|address| own.contains(address)), "{own:?}");
        assert!(invitation.text().starts_with(&format!("Phones join at {}#/join/", invitation.addresses[0])));
    }

    #[test]
    fn the_home_network_is_offered_first() {
        let parsed = |text: &str| Vec::from_iter(text.split(' ').map(|address| address.parse().unwrap()));
        let found = parsed("127.0.0.1 192.0.2.7 172.17.0.1 169.254.3.3 10.0.0.4 192.168.1.5");
        assert_eq!(likeliest_first(found), parsed("192.168.1.5 10.0.0.4 172.17.0.1 192.0.2.7"));
        assert_eq!(likeliest_first(Vec::new()), [Ipv4Addr::LOCALHOST]);
    }
}
