//! The store that an administrator names: a folder, or a bucket by its URL.

use std::{path::Path, sync::Arc};

use object_store::{ObjectStore, prefix::PrefixStore};
use url::Url;

use super::{Store, unavailable};
use crate::base::Failure;

impl Store {
    /// Opens a folder, `s3://BUCKET/PREFIX`, `gs://BUCKET/PREFIX` or `az://CONTAINER/PREFIX`.
    /// Endpoints and credentials come from the provider's usual environment variables.
    pub fn open(location: &str) -> Result<Self, Failure> {
        if !location.contains("://") {
            return Self::folder(Path::new(location));
        }
        let invalid = |cause: &str| Failure::invalid(format!("the store {location} cannot be used: {cause}"));
        let url = Url::parse(location).map_err(|error| invalid(&error.to_string()))?;
        let provider = match url.scheme() {
            "s3" => "AWS_",
            "gs" => "GOOGLE_",
            "az" => "AZURE_",
            _ => return Err(invalid("give a folder, or a URL that starts with s3://, gs:// or az://")),
        };
        // A download lasts as long as its reader takes, so only silence counts against it.
        let timeouts = [("timeout", "1h"), ("read_timeout", "60s")].map(|(key, value)| (key.into(), value.into()));
        let options = timeouts.into_iter().chain(std::env::vars().filter(|(name, _)| name.starts_with(provider)));
        let (bucket, prefix) =
            object_store::parse_url_opts(&url, options).map_err(|error| invalid(&error.to_string()))?;
        Ok(Self::Direct(Arc::new(PrefixStore::new(bucket, prefix))))
    }

    /// The objects themselves, for streaming.
    pub fn objects(&self) -> Result<&Arc<dyn ObjectStore>, Failure> {
        match self {
            Self::Direct(objects) => Ok(objects),
            Self::Remote(_) => Err(unavailable("a worker cannot serve artifacts")),
        }
    }

    /// How much of a streamed upload is written at a time. Buckets refuse parts under 5 MiB.
    pub fn part_size(&self) -> usize {
        if self.is_on_disk() { 256 << 10 } else { 5 << 20 }
    }

    pub fn is_on_disk(&self) -> bool {
        self.objects().is_ok_and(|objects| objects.to_string().starts_with("LocalFileSystem"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_location_with_no_scheme_is_a_folder() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path().join("new").to_str().unwrap()).unwrap();
        store.put("a/b", "c".into()).await.unwrap();
        assert_eq!(std::fs::read(folder.path().join("new/a/b")).unwrap(), b"c");
        assert!(store.part_size() < 1 << 20);
    }

    #[test]
    fn a_bucket_keeps_its_prefix_and_gets_parts_that_it_accepts() {
        let store = Store::open("s3://artifacts/team/a").unwrap();
        assert!(store.objects().unwrap().to_string().contains("team/a"));
        assert_eq!(store.part_size(), 5 << 20);
    }

    #[test]
    fn an_unknown_scheme_is_refused_with_the_known_ones() {
        assert!(Store::open("ftp://host/x").unwrap_err().message.contains("s3://, gs:// or az://"));
    }
}
