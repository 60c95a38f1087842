//! The signature that ties an order to the one Job that may carry it out.

use std::collections::BTreeMap;

use kube::ResourceExt;

use super::order::Order;
use crate::base::Signer;

const ORDER_ANNOTATION: &str = "sightline.dev/order";
const ORDER_SIGNATURE_ANNOTATION: &str = "sightline.dev/order-signature";

impl Signer {
    /// What the Job `job` must carry for its pods to be given `order`. A copy under another name gets nothing.
    pub fn job_annotations(&self, order: &Order, job: &str) -> BTreeMap<String, String> {
        let signature = self.sign(&["job", &order.key(), job]);
        [(ORDER_ANNOTATION.into(), order.key()), (ORDER_SIGNATURE_ANNOTATION.into(), signature)].into()
    }

    /// The key of the order that the operator gave to `job`.
    pub(crate) fn order_of<'a>(&self, job: &'a impl ResourceExt) -> Option<&'a str> {
        let (key, signature) =
            (job.annotations().get(ORDER_ANNOTATION)?, job.annotations().get(ORDER_SIGNATURE_ANNOTATION)?);
        let at_home = key.split('/').next() == job.namespace().as_deref();
        (at_home && self.verify(&["job", key, &job.name_any()], signature)).then_some(key)
    }
}
