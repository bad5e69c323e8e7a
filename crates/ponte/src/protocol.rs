//! The rules and the view as `exec:` strategies are sent them.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Rules, View};

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("rules", self.variant().name())?;
        fields.serialize_entry("follow_suit", &self.follow_suit())?;
        fields.serialize_entry("tricks", &self.tricks())?;
        fields.serialize_entry("sight", self.sight().name())?;
        fields.end()
    }
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        let is_playing = !self.record.is_over();
        if is_playing {
            fields.serialize_entry("hand", &self.hand())?;
            fields.serialize_entry("trick", self.trick())?;
        }
        fields.serialize_entry("history", self.history())?;
        fields.serialize_entry("leaders", &Vec::from_iter(self.leaders()))?;
        fields.serialize_entry("tricks_won", &self.tricks_won())?;
        if let Some(hands) = self.hands().filter(|_| is_playing) {
            fields.serialize_entry("hands", &hands)?;
        }
        fields.end()
    }
}
