//! The character set of DOS, in which puzzle files are written.

/// Codes 128 to 255. The rest are ASCII.
const UPPER_HALF: &str = "\
    ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ\
    áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀\
    αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{A0}";

pub(crate) fn decode(byte: u8) -> char {
    let upper = byte.checked_sub(128).and_then(|index| UPPER_HALF.chars().nth(index.into()));
    upper.unwrap_or(char::from(byte))
}

pub(crate) fn encode(character: char) -> Option<u8> {
    if character.is_ascii() {
        return Some(character as u8);
    }
    UPPER_HALF.chars().zip(128..=255).find(|(known, _)| *known == character).map(|(_, byte)| byte)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_comes_back() {
        assert!((0..=255).all(|byte| encode(decode(byte)) == Some(byte)));
        assert_eq!(decode(0x9C), '£');
    }
}
