//! What the robot does in a room.

use banrye_core::Observation;
use banrye_model::Point;
use banrye_model::robot::{Input, Tile};

use super::trace::{Move, follow};
use crate::behaviours::behaviours;
use crate::geometry::{next_cell, shape_of};

behaviours! {
    North, Strict, "starts-north", "It starts facing north, and has somewhere to go.";
    East, Strict, "starts-east", "It starts facing east, and has somewhere to go.";
    South, Strict, "starts-south", "It starts facing south, and has somewhere to go.";
    West, Strict, "starts-west", "It starts facing west, and has somewhere to go.";
    OneTurn, Strict, "goes-left", "It moves after one turn.";
    TwoTurns, Strict, "turns-around", "It moves after two turns.";
    ThreeTurns, Strict, "goes-right", "It moves after three turns.";
    FourTurns, Strict, "goes-ahead", "It moves after four turns.";
    BoxedIn, Strict, "boxed-in", "It never moves.";
    BacksUp, Strict, "backs-up", "It backs up.";
    LongReverse, Strict, "long-reverse", "It backs up three times in a row.";
    BacksOverStart, Strict, "backs-over-start", "It backs onto its first cell.";
    Resumes, Strict, "resumes", "It finds more to clean after backing up.";
    ResumesTwice, Strict, "resumes-twice", "That happens more than once.";
    CleansAll, Strict, "cleans-all", "It cleans all of the floor.";
    LeavesDirt, Strict, "leaves-dirt", "It stops with dirty floor next to a cell that it cleaned.";
    Wide, Strict, "column-past-n", "It enters a column whose number is N or more.";
    Tall, Strict, "row-past-m", "It enters a row whose number is M or more.";
    OpenEdge, Relaxed, "on-open-border", "It stands on a border cell.";
    StopsAtEdge, Relaxed, "stops-at-edge", "It stops with the outside behind it.";
}

pub(super) fn observe(input: &Input) -> Observation {
    let (moves, cleaned) = follow(input);
    let shape = shape_of(&input.room);
    let mut seen = Observation::default();
    let [mut reverse, mut longest_reverse, mut resumes, mut backward] = [0; 4];
    for &Move { to, turns, .. } in &moves {
        let kinds =
            [Seen::BacksUp, Seen::OneTurn, Seen::TwoTurns, Seen::ThreeTurns, Seen::FourTurns];
        seen.note(kinds[turns], true);
        seen.note(Seen::BacksOverStart, to == input.start);
        seen.note(Seen::Wide, to.col >= shape.rows);
        seen.note(Seen::Tall, to.row >= shape.cols);
        resumes += usize::from(turns > 0 && reverse > 0);
        backward += usize::from(turns == 0);
        reverse = if turns == 0 { reverse + 1 } else { 0 };
        longest_reverse = longest_reverse.max(reverse);
    }
    let is_dirty = |at: Point| input.room[at] == Tile::Floor && !cleaned[at];
    for at in cleaned.points().filter(|&at| cleaned[at]) {
        for neighbour in (0..4).map(|heading| next_cell(at, heading, shape)) {
            seen.note(Seen::OpenEdge, neighbour.is_none());
            seen.note(Seen::LeavesDirt, neighbour.is_some_and(is_dirty));
        }
    }
    let (end, heading) =
        moves.last().map_or((input.start, input.heading as usize), |last| (last.to, last.heading));
    let starts = [Seen::North, Seen::East, Seen::South, Seen::West];
    seen.note(starts[input.heading as usize], !moves.is_empty());
    seen.note(Seen::BoxedIn, moves.is_empty());
    seen.note(Seen::LongReverse, longest_reverse >= 3);
    seen.note(Seen::Resumes, resumes > 0);
    seen.note(Seen::ResumesTwice, resumes > 1);
    seen.note(Seen::CleansAll, !cleaned.points().any(is_dirty));
    seen.note(Seen::StopsAtEdge, next_cell(end, (heading + 2) % 4, shape).is_none());
    let total = moves.len() - backward + 1;
    seen.measuring([total, longest_reverse, resumes, backward])
}
