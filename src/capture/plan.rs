//! The spec's settings, logins and steps as the driver takes them, with the values of their Secrets filled in.

use std::{
    env,
    path::{Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{
    Setup,
    protocol::{Action, Effect, FillSource, Login, Plan, Role, Step, Stub, Tolerances},
};
use crate::{
    api::{
        Duration, ValueFrom, capture,
        capture::{ANONYMOUS, Credentials},
    },
    base::Failure,
    evidence::page::{MAX_ITEM_HEIGHT, SLACK},
};

const STEP_TIMEOUT: Duration = Duration::from_secs(15);
/// Names a file of certificates that every capture trusts, such as a company's CA.
pub const CA_FILE: &str = "SIGHTLINE_CA_FILE";
const JSON: &str = "application/json";

pub fn plan(setup: &Setup, executable: PathBuf, folder: &Path, scratch: &Path) -> Result<Plan, Failure> {
    let spec = setup.spec;
    let roles = spec.logins.iter().map(Some).chain([None]).map(|login| role(setup, login)).collect::<Result<_, _>>()?;
    let secrets =
        setup.sources.used_by(spec).secrets().map(|text| text.trim_start_matches('\u{feff}').to_owned()).collect();
    Ok(Plan {
        browser: spec.browser,
        executable,
        ffmpeg: which::which("ffmpeg").ok(),
        portable: env::var_os("SIGHTLINE_PORTABLE").is_some(),
        headed: setup.headed,
        cpus: std::thread::available_parallelism().map_or(1, usize::from),
        folder: folder.to_owned(),
        scratch: scratch.to_owned(),
        target: setup.site.home().clone(),
        allowed_hosts: spec.target.allowed_hosts.clone(),
        own_hosts: spec.target.own_hosts.clone(),
        private_ca: spec.target.ca_from.is_some() || env::var_os(CA_FILE).is_some(),
        certificate_name: spec.target.certificate_name.clone(),
        roles,
        secrets,
        locale: spec.locale.clone(),
        time_zone: spec.time_zone.clone(),
        fixed_time: spec.fixed_time.map(|time| time.as_millisecond()),
        dismiss: spec.dismiss.clone(),
        evidence: spec.evidence.clone(),
        ignore_requests: spec.ignore_requests.clone(),
        keep_replies: spec.keep_replies.clone(),
        tolerances: Tolerances { slack: SLACK, max_item_height: MAX_ITEM_HEIGHT },
    })
}

fn role(setup: &Setup, login: Option<&capture::Login>) -> Result<Role, Failure> {
    let mut role = Role { name: login.map_or(ANONYMOUS, |login| &login.name).into(), ..Role::default() };
    add_credentials(setup, &setup.spec.target.credentials, &mut role)?;
    let Some(login) = login else { return Ok(role) };
    add_credentials(setup, &login.credentials, &mut role)?;
    role.login = Some(Login {
        url: setup.site.at(&login.path),
        steps: steps(setup, &login.steps)?,
        storage_state: login.storage_state_from.as_ref().map(|from| setup.sources.text(from)).transpose()?,
        success_selector: login.success_selector.clone(),
        logged_out_url: login.logged_out_url.clone(),
        api_token_from: login.api_token_from.clone(),
    });
    Ok(role)
}

fn add_credentials(setup: &Setup, credentials: &Credentials, role: &mut Role) -> Result<(), Failure> {
    for header in &credentials.headers {
        let value = text(setup, &header.value, &header.value_from)?;
        if !value.chars().all(|c| matches!(c, ' '..='~' | '\t')) {
            return Err(Failure::invalid(format!("the header {} must be one line of ASCII text", header.name)));
        }
        role.headers.insert(header.name.to_lowercase(), value);
    }
    for cookie in &credentials.cookies {
        role.cookies.insert(cookie.name.clone(), text(setup, &cookie.value, &cookie.value_from)?);
    }
    if let Some(auth) = &credentials.basic_auth {
        let (user, password) =
            (text(setup, &auth.username, &auth.username_from)?, setup.sources.text(&auth.password_from)?);
        role.basic_auth = Some(BASE64_STANDARD.encode(format!("{user}:{password}")));
    }
    Ok(())
}

fn text(setup: &Setup, value: &Option<String>, from: &Option<ValueFrom>) -> Result<String, Failure> {
    from.as_ref().map_or_else(|| Ok(value.clone().unwrap_or_default()), |from| setup.sources.text(from))
}

fn base64(setup: &Setup, text: &Option<String>, from: &Option<ValueFrom>) -> Result<String, Failure> {
    let written = text.as_deref().unwrap_or_default().as_bytes();
    Ok(BASE64_STANDARD.encode(from.as_ref().map_or(Ok(written), |from| setup.sources.bytes(from))?))
}

pub fn stubs(setup: &Setup, stubs: &[capture::Stub]) -> Result<Vec<Stub>, Failure> {
    let resolve = |stub: &capture::Stub| {
        let effect = match &stub.patch {
            Some(patch) => Effect::Patch { values: patch.clone() },
            None if stub.fail => Effect::Fail,
            None if stub.status.is_none() && stub.body.is_none() && stub.body_from.is_none() => Effect::Pass,
            None => Effect::Answer {
                status: stub.status.unwrap_or(200),
                content_type: stub.content_type.clone().unwrap_or(JSON.into()),
                base64: base64(setup, &stub.body, &stub.body_from)?,
            },
        };
        let delay = stub.delay.map_or(0, milliseconds);
        Ok(Stub { url: stub.url.clone(), method: stub.method, effect, delay, optional: stub.optional })
    };
    stubs.iter().map(resolve).collect()
}

pub fn steps(setup: &Setup, steps: &[capture::Step]) -> Result<Vec<Step>, Failure> {
    let resolve = |step: &capture::Step| {
        let timeout = milliseconds(step.timeout.unwrap_or(STEP_TIMEOUT));
        Ok(Step { action: action(setup, step)?, expect_status: step.expect_status, optional: step.optional, timeout })
    };
    steps.iter().map(resolve).collect()
}

fn action(setup: &Setup, step: &capture::Step) -> Result<Action, Failure> {
    // Every field is named, so that a new action cannot be forgotten here.
    let capture::Step {
        goto,
        click,
        fill,
        select,
        check,
        press,
        hover,
        drag,
        upload,
        request,
        wait,
        expect,
        expect_status: _,
        optional: _,
        timeout: _,
    } = step.clone();
    if let Some(goto) = goto {
        return Ok(Action::Goto { url: setup.site.at(&goto.path) });
    }
    if let Some(capture::Request { method, path, body, content_type }) = request {
        let content_type = content_type.unwrap_or(JSON.into());
        return Ok(Action::Request { method, url: setup.site.at(&path), body, content_type });
    }
    if let Some(fill) = fill {
        let (source, from) = match (&fill.totp_from, &fill.value_from) {
            (Some(_), _) => (FillSource::Totp, &fill.totp_from),
            (_, Some(from)) if from.secret_key_ref.is_some() => (FillSource::Secret, &fill.value_from),
            _ => (FillSource::Plain, &fill.value_from),
        };
        return Ok(Action::Fill { value: text(setup, &fill.value, from)?, selector: fill.selector, source });
    }
    if let Some(upload) = upload {
        let base64 = base64(setup, &upload.content, &upload.content_from)?;
        return Ok(Action::Upload { selector: upload.selector, file_name: upload.file_name, base64 });
    }
    let as_written = [
        click.map(Action::Click),
        select.map(Action::Select),
        check.map(Action::Check),
        press.map(Action::Press),
        hover.map(Action::Hover),
        drag.map(Action::Drag),
        wait.map(Action::Wait),
        expect.map(Action::Expect),
    ];
    as_written.into_iter().flatten().next().ok_or_else(|| Failure::invalid("a step has no action"))
}

/// At least 1, since Playwright takes 0 to mean no limit.
pub fn milliseconds(duration: Duration) -> u64 {
    (duration.0.as_millis() as u64).max(1)
}
