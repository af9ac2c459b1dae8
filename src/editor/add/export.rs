//! Sends the items as a spreadsheet. An export changes nothing, so it is safe to ask for with GET.

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;

use crate::base::error::Result;
use crate::editor::{Request, Response};
use crate::exchange::sheet::export::{FileFormat, Inventory};
use crate::model::oai::Datestamp;

pub fn download(request: &Request) -> Result<Response> {
    let (format, ending) = match request.query.text("format") {
        "csv" => (FileFormat::Csv, "csv"),
        _ => (FileFormat::Xlsx, "xlsx"),
    };
    let with_staff_fields = request.query.has("staff");
    let inventory = Inventory::of(request.root(), with_staff_fields)?;
    // The file's name warns anyone who passes it on that it has staff-only fields.
    let warning = if with_staff_fields { "-staff-only" } else { "" };
    let name = format!("items-{}{warning}.{ending}", Datestamp::now().day());
    let headers = [
        (CONTENT_TYPE, mime_guess::from_ext(ending).first_or_octet_stream().to_string()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    Ok((headers, format.bytes(&inventory.rows)?).into_response())
}
