//! The system calls.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::path;

/// File systems round times, FAT to two seconds: a stamp younger than this may not show the next change.
const SETTLING_TIME: Duration = Duration::from_millis(2100);

/// What a directory holds under one name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub is_file: bool,
    pub is_directory: bool,
    /// Where a link ends, or where it points if it dangles.
    pub link: Option<Arc<str>>,
}

/// Whether something is a file, and whether it is a directory.
pub type Kind = (bool, bool);

pub const NOTHING: Kind = (false, false);

impl Entry {
    pub fn of(path: &str) -> Self {
        let Ok(own) = fs::symlink_metadata(path) else { return Self::default() };
        if !own.is_symlink() {
            return Self { is_file: own.is_file(), is_directory: own.is_dir(), link: None };
        }
        let target = fs::canonicalize(path).or_else(|_| fs::read_link(path)).unwrap_or_default();
        let target = path::from_native(&std::path::Path::new(path::parent(path)).join(target));
        let (is_file, is_directory) = kind(path);
        Self { is_file, is_directory, link: Some(path::absolute(&target).into()) }
    }

    pub fn kind(&self) -> Kind {
        (self.is_file, self.is_directory)
    }
}

pub fn kind(path: &str) -> Kind {
    fs::metadata(path).map_or(NOTHING, |target| (target.is_file(), target.is_dir()))
}

/// Names in order, each with whether it is a directory.
pub type Listing = Vec<(String, bool)>;

/// The directories in `directory`, and the other names that pass `is_wanted`. A link does not count as a directory.
pub fn list(directory: &str, is_wanted: fn(&str) -> bool) -> Listing {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    let entries = entries.filter_map(|it| Some((it.file_name().into_string().ok()?, it.file_type().ok()?.is_dir())));
    let mut listing: Listing = entries.filter(|(name, is_directory)| *is_directory || is_wanted(name)).collect();
    listing.sort_unstable();
    listing
}

/// A file's text. As in TypeScript, it is UTF-8 unless it starts with the byte order mark of UTF-16.
pub fn decode(bytes: Vec<u8>) -> String {
    let unit = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into()),
    };
    String::from_utf16_lossy(&bytes[2..].as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
}

/// The bytes of a file, and its stamp from before they were read.
pub fn read(path: &str) -> (Option<Stamp>, io::Result<Vec<u8>>) {
    let mut stamp = None;
    let bytes = File::open(path).and_then(|file| {
        let metadata = file.metadata()?;
        stamp = Some(Stamp::from(&metadata));
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(metadata.len() as usize)?;
        // With the length known, no call is spent on finding the end.
        file.take(metadata.len()).read_to_end(&mut bytes)?;
        Ok(bytes)
    });
    (stamp, bytes)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stamp {
    Absent,
    Present { length: u64, inode: u64, changed: SystemTime },
}

impl Stamp {
    pub fn of(path: &str) -> Self {
        fs::metadata(path).map_or(Self::Absent, |metadata| Self::from(&metadata))
    }

    /// Package managers reset the modification time, but cannot reset the time of the last status change.
    #[cfg(unix)]
    fn from(metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        let changed =
            SystemTime::UNIX_EPOCH + Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
        Self::Present { length: metadata.len(), inode: metadata.ino(), changed }
    }

    #[cfg(not(unix))]
    fn from(metadata: &Metadata) -> Self {
        let changed = metadata.modified().unwrap_or_else(|_| SystemTime::now());
        Self::Present { length: metadata.len(), inode: 0, changed }
    }

    /// This stamp, if any later change is sure to give another.
    pub fn settled(self) -> Option<Self> {
        match self {
            Self::Present { changed, .. } if !changed.elapsed().is_ok_and(|age| age > SETTLING_TIME) => None,
            _ => Some(self),
        }
    }
}
