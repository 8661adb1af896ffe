//! Differences between two kernels that are on no instruction.

use crate::model::{Class, Classes, Header, Kernel, Pair, Shown};
use std::collections::BTreeSet;

pub fn differences(kernels: Pair<&Kernel>, has_same_text: bool, ignored: Classes) -> Vec<String> {
    let headers = kernels.map(|kernel| &kernel.header);
    let mut reasons = Vec::new();
    let sizes =
        [("stack", headers.map(|it| it.resources.stack_bytes)), ("shared memory", headers.map(|it| it.resources.shared_bytes))];
    for (name, size) in sizes {
        let differing = size.complete().filter(|size| size.old != size.new);
        reasons.extend(differing.map(|size| format!("{name} went from {} to {} bytes", size.old, size.new)));
    }
    if headers.both(|header| header.shown.contains(Shown::LAUNCH_BOUNDS)) && !headers.agree(|header| header.is_function) {
        reasons.push(if headers.new.is_function { "it is no longer a kernel" } else { "it became a kernel" }.into());
    }
    for name in headers.into_iter().flat_map(|header| header.attributes.keys()).collect::<BTreeSet<_>>() {
        let values = headers.map(|header| header.attributes.get(name).map(String::as_str));
        let is_data = name.starts_with(Header::DATA);
        if values.old == values.new
            || Header::is_optional(name) && values.complete().is_none()
            || is_data && ignored.contains(Class::Constant)
        {
            continue;
        }
        let values = values.map(|value| value.unwrap_or("none"));
        reasons.push(if is_data {
            format!(
                "constant data that it may read differs: {}",
                values.new.split(" #").next().filter(|it| !it.starts_with('#')).unwrap_or(&name[Header::DATA.len()..])
            )
        } else {
            format!("{name} went from {} to {}", values.old, values.new)
        });
    }
    // A baseline keeps one digest for all encodings, which says something only where the text is equal.
    if has_same_text
        && !ignored.contains(Class::Encoding)
        && kernels.either(|kernel| kernel.stored_encoding.is_some())
        && headers.both(|header| header.shown.contains(Shown::ENCODINGS))
        && kernels.map(Kernel::encoding_digest).complete().is_some_and(|digests| digests.old != digests.new)
    {
        reasons.push("the same text has another encoding".into());
    }
    reasons
}
