//! Packs files into archives. The crates for xz and 7z are built without their encoders, so those
//! two are written here, with their data stored as it is.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::{long, padded};

pub type Members<'a> = [(&'a str, &'a [u8])];

pub fn zip_with(method: zip::CompressionMethod, members: &Members<'_>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn zip(members: &Members<'_>) -> Vec<u8> {
    zip_with(zip::CompressionMethod::Deflated, members)
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn tar_header(name: &str, len: usize) -> tar::Header {
    let mut header = tar::Header::new_ustar();
    header.set_path(name).unwrap();
    header.set_size(len as u64);
    header.set_cksum();
    header
}

pub fn tar(members: &Members<'_>) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        archive.append(&tar_header(name, bytes.len()), *bytes).unwrap();
    }
    archive.into_inner().unwrap()
}

fn crc(bytes: &[u8]) -> Vec<u8> {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    long(crc.sum() as usize)
}

/// For 128 to 16,000 bytes.
pub fn xz(bytes: &[u8]) -> Vec<u8> {
    const CHECK_BY_CRC32: [u8; 2] = [0, 1];
    let with_crc = |bytes: &[u8]| [bytes, &crc(bytes)].concat();
    let aligned = |bytes: Vec<u8>| padded(&bytes, bytes.len().next_multiple_of(4), 0);
    let number = |value: usize| [value as u8 | 0x80, (value >> 7) as u8];
    let chunk = [&[1][..], &(bytes.len() as u16 - 1).to_be_bytes(), bytes, &[0]].concat();
    let block = [with_crc(&[2, 0, 0x21, 1, 0, 0, 0, 0]), chunk].concat();
    let index = with_crc(&aligned([[0, 1], number(block.len() + 4), number(bytes.len())].concat()));
    let footer = [&long(index.len() / 4 - 1)[..], &CHECK_BY_CRC32].concat();
    let start = [&b"\xFD7zXZ\0"[..], &with_crc(&CHECK_BY_CRC32)].concat();
    [start, aligned(block), crc(bytes), index, crc(&footer), footer, b"YZ".to_vec()].concat()
}

/// `b"/VOC\nN 1\n/LTX\n/0\nA yard.\n"`, as `xz --format=lzma` packs it.
pub const LZMA_SOURCE: &[u8] =
    b"\x5D\x00\x00\x80\x00\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x00\x17\x95\x85\xE4\x33\xF1\x44\xB2\
    \x88\x14\xE4\xFC\x35\x7B\x8D\x44\xE2\x5E\x64\xF2\x72\x53\x4D\x5C\x86\xD1\x87\x26\x0D\x20\
    \x1F\xFF\x9C\x1F\x00\x00";

pub fn seven_zip(members: &Members<'_>) -> Vec<u8> {
    seven_zip_with(&[0], 0, members)
}

/// One solid block, packed by the method with this ID. Its last member claims `extra` more bytes.
pub fn seven_zip_with(method: &[u8], extra: usize, members: &Members<'_>) -> Vec<u8> {
    let number = |value: usize| [&[0xFF][..], &(value as u64).to_le_bytes()].concat();
    let data: Vec<u8> = members.iter().flat_map(|(_, bytes)| bytes.to_vec()).collect();
    let sizes = members[..members.len() - 1].iter().flat_map(|(_, bytes)| number(bytes.len()));
    let names = members.iter().flat_map(|(name, _)| name.encode_utf16().chain([0]));
    let names: Vec<u8> = names.flat_map(u16::to_le_bytes).collect();
    let directory = [
        [&[1, 4, 6, 0, 1, 9][..], &number(data.len()), &[0]].concat(),
        [&[7, 11, 1, 0, 1, method.len() as u8][..], method].concat(),
        [&[12][..], &number(data.len() + extra), &[0, 8, 13], &number(members.len())].concat(),
        [9].into_iter().chain(sizes).chain([10, 1]).collect(),
        members.iter().flat_map(|(_, bytes)| crc(bytes)).collect(),
        [&[0, 0, 5][..], &number(members.len()), &[17], &number(names.len() + 1), &[0]].concat(),
        [names, vec![0, 0]].concat(),
    ]
    .concat();
    let place =
        [&number(data.len())[1..], &number(directory.len())[1..], &crc(&directory)].concat();
    [b"7z\xBC\xAF\x27\x1C\0\x04".to_vec(), crc(&place), place, data, directory].concat()
}
