//! The spec's settings, logins and steps as the driver takes them, with the values of their Secrets filled in.

use std::{
    env,
    path::{Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use super::{
    Setup,
    protocol::{Login, Plan, Role},
};
use crate::{
    api::{
        Duration, ValueFrom,
        capture::{self, ANONYMOUS, Credentials, Step},
    },
    evidence::Failure,
};

const STEP_TIMEOUT: Duration = Duration::from_secs(15);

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
        cpus: std::thread::available_parallelism().map_or(1, usize::from),
        folder: folder.to_owned(),
        scratch: scratch.to_owned(),
        target: setup.site.home().clone(),
        allowed_hosts: spec.target.allowed_hosts.clone(),
        own_hosts: spec.target.own_hosts.clone(),
        private_ca: spec.target.ca_from.is_some(),
        roles,
        secrets,
        locale: spec.locale.clone(),
        time_zone: spec.time_zone.clone(),
        fixed_time: spec.fixed_time.map(|time| time.as_millisecond()),
        dismiss: spec.dismiss.clone(),
        evidence: spec.evidence.clone(),
        ignore_requests: spec.ignore_requests.clone(),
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

pub fn steps(setup: &Setup, steps: &[Step]) -> Result<Vec<Value>, Failure> {
    let flatten = |step: &Step| {
        let (name, mut fields) = action(setup, step)?;
        fields["action"] = name.into();
        fields["optional"] = step.optional.into();
        fields["timeout"] = milliseconds(step.timeout.unwrap_or(STEP_TIMEOUT)).into();
        Ok(fields)
    };
    steps.iter().map(flatten).collect()
}

fn action(setup: &Setup, step: &Step) -> Result<(String, Value), Failure> {
    if let Some(goto) = &step.goto {
        return Ok(("goto".into(), json!({"url": setup.site.at(&goto.path)})));
    }
    if let Some(fill) = &step.fill {
        let (source, from) = match (&fill.totp_from, &fill.value_from) {
            (Some(_), _) => ("totp", &fill.totp_from),
            (_, Some(from)) if from.secret_key_ref.is_some() => ("secret", &fill.value_from),
            _ => ("plain", &fill.value_from),
        };
        return Ok((
            "fill".into(),
            json!({"selector": fill.selector, "value": text(setup, &fill.value, from)?, "source": source}),
        ));
    }
    if let Some(upload) = &step.upload {
        let written = upload.content.as_deref().unwrap_or_default().as_bytes();
        let base64 =
            BASE64_STANDARD.encode(upload.content_from.as_ref().map_or(Ok(written), |from| setup.sources.bytes(from))?);
        return Ok((
            "upload".into(),
            json!({"selector": upload.selector, "fileName": upload.file_name, "base64": base64}),
        ));
    }
    // The other actions go to the driver as the user wrote them.
    let written = json!(step);
    let action = written.as_object().into_iter().flatten().find(|(_, fields)| fields.is_object());
    action.map(|(name, fields)| (name.clone(), fields.clone())).ok_or_else(|| Failure::invalid("a step has no action"))
}

/// At least 1, since Playwright takes 0 to mean no limit.
pub fn milliseconds(duration: Duration) -> u64 {
    (duration.0.as_millis() as u64).max(1)
}
