//! Pipes with deadlines where there is no `poll`: a thread waits on each.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Instant;

use super::countdown::Countdown;

/// A child's standard input and output.
pub(super) struct Pipes {
    input: Option<Sender<Vec<u8>>>,
    written: Receiver<io::Result<()>>,
    output: Receiver<Vec<u8>>,
}

impl Pipes {
    pub(super) fn new(
        mut input: impl Write + Send + 'static,
        mut output: impl Read + Send + 'static,
    ) -> io::Result<Pipes> {
        let (to_input, messages) = mpsc::channel::<Vec<u8>>();
        let (report, written) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            (messages.iter()).try_for_each(|message| report.send(input.write_all(&message)))
        })?;
        // With no room in the channel, a flood waits in the pipe rather than in memory.
        let (from_output, chunks) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 1024];
            while let Ok(count @ 1..) = output.read(&mut chunk)
                && from_output.send(chunk[..count].to_vec()).is_ok()
            {}
        })?;
        Ok(Pipes {
            input: Some(to_input),
            written,
            output: chunks,
        })
    }

    pub(super) fn write(&mut self, bytes: &[u8], countdown: &mut Countdown) -> io::Result<()> {
        let input = self.input.as_ref().ok_or(io::ErrorKind::BrokenPipe)?;
        (input.send(bytes.to_vec())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        countdown
            .wait(|deadline| receive(&self.written, deadline))?
            .ok_or(io::ErrorKind::BrokenPipe)?
    }

    /// Appends some output to `buffer`. Returns how much, which is 0 only at its end.
    pub(super) fn read(&mut self, buffer: &mut Vec<u8>, deadline: Instant) -> io::Result<usize> {
        let chunk = receive(&self.output, deadline)?.unwrap_or_default();
        buffer.extend_from_slice(&chunk);
        Ok(chunk.len())
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }
}

fn receive<T>(channel: &Receiver<T>, deadline: Instant) -> io::Result<Option<T>> {
    match channel.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
        Ok(item) => Ok(Some(item)),
        Err(RecvTimeoutError::Disconnected) => Ok(None),
        Err(RecvTimeoutError::Timeout) => Err(io::ErrorKind::TimedOut.into()),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn bytes_come_back_then_silence_times_out_then_the_end_shows() -> io::Result<()> {
        let (output, input) = io::pipe()?;
        let mut pipes = Pipes::new(input, output)?;
        let later = Instant::now() + Duration::from_secs(60);
        let mut buffer = Vec::new();
        pipes.write(b"ping\n", &mut Countdown::new(Duration::from_secs(60)))?;
        assert_eq!(pipes.read(&mut buffer, later)?, 5);
        assert_eq!(buffer, b"ping\n");
        let silence = pipes.read(&mut buffer, Instant::now()).unwrap_err();
        assert_eq!(silence.kind(), io::ErrorKind::TimedOut);
        pipes.close_input();
        assert_eq!(pipes.read(&mut buffer, later)?, 0);
        Ok(())
    }
}
