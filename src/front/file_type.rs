//! Names the type of a file that is none of the containers that are read.

use infer::MatcherType;

use super::rejection::{Cause, Rejection};
use super::text_file;
use crate::media::{self, MediaError};

const RECORDING_START_LEN: usize = 2 << 20;
/// Documents that are zips inside, but are not opened as archives.
const ZIPPED_DOCUMENTS: [&str; 8] = ["docx", "epub", "odg", "odp", "ods", "odt", "pptx", "xlsx"];

/// Formats that `infer` does not know: a signature or nothing, extensions, a name and a cause.
/// Those of the Quill's machines could hold a game, so they count as unsupported.
#[rustfmt::skip]
const RETRO_FORMATS: [(&[u8], &[&str], &str, Cause); 20] = [
    (b"C64-TAPE-RAW", &[], "a recording of a C64 tape's pulses", Cause::Unsupported),
    (b"GCR-1541", &[], "a C64 .g64 disk", Cause::Unsupported),
    (b"C64 CARTRIDGE", &[], "a C64 cartridge", Cause::Unsupported),
    (b"", &["d71", "d81", "lnx"], "a Commodore archive or disk", Cause::Unsupported),
    (b"SINCLAIR", &["trd", "scl"], "a Spectrum TR-DOS disk", Cause::Unsupported),
    (b"", &["mgt", "opd", "d80", "mdr", "mdv"], "a Sinclair disk or Microdrive cartridge", Cause::Unsupported),
    (b"", &["zsf", "zx", "sp", "snx"], "an emulator's own snapshot", Cause::Unsupported),
    (b"\x16\x16\x16", &[], "an Oric tape", Cause::Unsupported),
    (b"HXCPICFE", &["ipf", "hfe", "scp", "fdi", "td0", "udi"], "a track image of a disk", Cause::Unsupported),
    (b"", &["lha", "lzh", "arj", "arc", "zoo", "sit"], "an old archive", Cause::Unsupported),
    (b"", &["z01", "z02", "z03", "z04", "z05", "z06", "z07", "z08", "z09"], "a volume of a split archive", Cause::Unsupported),
    (b"", &["adf", "adl", "adz", "dms"], "an Amiga or Acorn ADFS disk", Cause::OtherMachine),
    (b"", &["atr", "atx", "xfd", "xex", "st", "stx", "msa"], "an Atari disk or program", Cause::OtherMachine),
    (b"\x1F\xA6\xDE\xBA\xCC\x13\x7D\x74", &["cas"], "an MSX or Atari tape", Cause::OtherMachine),
    (b"", &["p", "81", "p81", "80"], "a ZX80 or ZX81 program", Cause::OtherMachine),
    (b"", &["nex", "spg", "ace", "atm", "epr"], "a program of another machine", Cause::OtherMachine),
    (b"", &["dsk", "img", "ima", "iso", "hdf", "mmc"], "a disk of another machine", Cause::OtherMachine),
    (b"ZXAYEMUL", &["pt3", "stc", "sid", "ym", "vgm"], "a tune", Cause::Recording),
    (b"", &["scr"], "a Spectrum screen", Cause::Picture),
    (b"", &["rom"], "a ROM image", Cause::Program),
];

/// Rejects a picture, a PDF, a sound, a video or a font by its first bytes, to save reading the
/// rest. A snapshot can start with any bytes, so the file's extension must agree with them.
/// `longer_start` reads some number of first bytes.
pub(crate) fn rejection_by_start(
    start: &[u8],
    extension: &str,
    longer_start: impl Fn(usize) -> Vec<u8>,
) -> Option<Rejection> {
    let kind = infer::get(start)?;
    // A recording may be of a tape. Its first seconds show whether that is one that is not read.
    if kind.extension() == "wav" {
        let fault = media::open(&longer_start(RECORDING_START_LEN), "wav").ok()?.fault;
        return fault
            .filter(|fault| matches!(fault, MediaError::AcornSignal { .. }))
            .map(Rejection::from);
    }
    let usual = match extension.to_ascii_lowercase().as_str() {
        "jpeg" => "jpg".to_owned(),
        "tiff" => "tif".to_owned(),
        other => other.to_owned(),
    };
    let is_useless = match kind.matcher_type() {
        MatcherType::Image | MatcherType::Video | MatcherType::Font | MatcherType::Audio => true,
        _ => usual == "pdf",
    };
    (is_useless && kind.extension() == usual).then(|| by_signature(kind).rejection("not a game"))
}

pub(crate) fn is_zipped_document(extension: &str) -> bool {
    ZIPPED_DOCUMENTS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// What a file is.
pub(super) struct FileType {
    /// With its article.
    name: String,
    cause: Cause,
}

impl FileType {
    fn new(name: impl Into<String>, cause: Cause) -> Self {
        Self { name: name.into(), cause }
    }

    pub(super) fn of(bytes: &[u8], extension: &str) -> Option<Self> {
        let start = &bytes[..bytes.len().min(4096)];
        let retro = |(_, _, name, cause): &(&[u8], &[&str], &str, Cause)| Self::new(*name, *cause);
        let signed = RETRO_FORMATS.iter().find(|row| !row.0.is_empty() && start.starts_with(row.0));
        let is_named = |names: &[&str]| names.iter().any(|n| extension.eq_ignore_ascii_case(n));
        let inferred = infer::get(start).filter(|kind| kind.matcher_type() != MatcherType::Text);
        // Two letters, such as the `MZ` of a program, can start a text too.
        let is_text = inferred.is_none_or(|kind| !["pdf", "rtf", "ps"].contains(&kind.extension()))
            && text_file::is_text(start)
            && start.iter().any(u8::is_ascii_graphic);
        match signed {
            Some(row) => Some(retro(row)),
            None if is_text => Some(Self::new("a text file", Cause::Text)),
            None if is_named(&ZIPPED_DOCUMENTS) => Some(Self::new("a document", Cause::Document)),
            None => (RETRO_FORMATS.iter().find(|row| is_named(row.1)).map(retro))
                .or(inferred.map(by_signature)),
        }
    }

    /// Whether it is worth looking for clues to a game in it.
    pub(super) fn may_hold_game(&self) -> bool {
        matches!(self.cause, Cause::Unsupported | Cause::OtherMachine)
    }

    /// `lack` finishes the sentence for a file that was searched: `with no Quill game`.
    pub(super) fn rejection(self, lack: &str) -> Rejection {
        match self.cause {
            Cause::Unsupported if self.name.ends_with("archive") => {
                Rejection::passed_over(format!("{}, which is not read; unpack it first", self.name))
            }
            Cause::Unsupported => Rejection::passed_over(format!(
                "{}, which is not read; unpack it, or load it in an emulator and take a snapshot",
                self.name
            )),
            _ => Rejection::holds_nothing(format!("{}, {lack}", self.name)),
        }
        .because(self.cause)
    }
}

fn by_signature(kind: infer::Type) -> FileType {
    let format = kind.extension().to_ascii_uppercase().replace("JPG", "JPEG");
    let named = |noun: &str, cause| {
        // These abbreviations are said letter by letter, or else start with a vowel.
        let vowel_sound = format.starts_with(['A', 'E', 'I', 'O', 'X']) || format.starts_with("MP");
        FileType::new(format!("{} {format} {noun}", if vowel_sound { "an" } else { "a" }), cause)
    };
    match (kind.matcher_type(), kind.extension()) {
        (MatcherType::Image, _) => named("picture", Cause::Picture),
        (MatcherType::Video, _) => named("video", Cause::Recording),
        (_, "wav") => FileType::new("a damaged or compressed WAV file", Cause::Unsupported),
        (MatcherType::Audio, _) => named("sound file", Cause::Recording),
        (MatcherType::Font, _) => FileType::new("a font", Cause::Unrecognised),
        (_, "pdf") => named("document", Cause::Document),
        (MatcherType::Doc | MatcherType::Book, _) | (_, "rtf" | "ps") => {
            FileType::new("a document", Cause::Document)
        }
        (MatcherType::App, _) | (_, "swf" | "msi") => FileType::new("a program", Cause::Program),
        (_, "ar") => FileType::new("a static library", Cause::Program),
        (_, "nes") => FileType::new("a cartridge of another machine", Cause::OtherMachine),
        (_, "sqlite" | "eot" | "dcm" | "par2") => named("file", Cause::Unrecognised),
        _ => named("archive", Cause::Unsupported),
    }
}
