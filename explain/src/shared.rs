//! One thing that holds of every failing input that was run, and of no passing one.

use banrye_judge::anatomy::Quantity;

/// With fewer inputs on either side, some condition fits by chance.
const ENOUGH: usize = 10;

/// A condition that tells the failing inputs from the passing ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shared {
    /// The validator's name for the values.
    pub name: String,
    /// Whether an input may have several of them.
    pub is_list: bool,
    /// What holds of them.
    pub condition: Condition,
    /// How many inputs were run.
    pub inputs: usize,
}

/// Something about the values of one read. The simplest come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each says what it is")]
pub enum Condition {
    AllNegative,
    SomeNegative,
    SomeZero,
    SomeOdd,
    SomeEven,
    AllEqual,
    Repeat,
    RepeatedInARow,
    Unsorted,
    SomeAtLeast(i128),
    SomeAtMost(i128),
    AllAtLeast(i128),
    AllAtMost(i128),
}

impl Condition {
    fn holds(self, values: &[i128]) -> bool {
        let (some, all) = (
            |it: &dyn Fn(&i128) -> bool| values.iter().any(it),
            |it: &dyn Fn(&i128) -> bool| values.iter().all(it),
        );
        !values.is_empty()
            && match self {
                Self::AllNegative => all(&|&it| it < 0),
                Self::SomeNegative => some(&|&it| it < 0),
                Self::SomeZero => values.contains(&0),
                Self::SomeOdd => some(&|it| it % 2 != 0),
                Self::SomeEven => some(&|it| it % 2 == 0),
                Self::AllEqual => values.len() > 1 && all(&|&it| it == values[0]),
                Self::Repeat => std::collections::BTreeSet::from_iter(values).len() < values.len(),
                Self::RepeatedInARow => values.windows(2).any(|it| it[0] == it[1]),
                Self::Unsorted => !values.is_sorted(),
                Self::SomeAtLeast(bound) => some(&|&it| it >= bound),
                Self::SomeAtMost(bound) => some(&|&it| it <= bound),
                Self::AllAtLeast(bound) => all(&|&it| it >= bound),
                Self::AllAtMost(bound) => all(&|&it| it <= bound),
            }
    }
}

pub(crate) fn find(failing: &[Vec<Quantity>], passing: &[Vec<Quantity>]) -> Option<Shared> {
    use Condition::*;
    (failing.len().min(passing.len()) >= ENOUGH).then_some(())?;
    failing[0].iter().find_map(|quantity| {
        fn of(id: i64, inputs: &[Vec<Quantity>]) -> Vec<&[i128]> {
            inputs
                .iter()
                .map(|all| all.iter().find(|it| it.id == id).map_or(&[][..], |it| &it.values))
                .collect()
        }
        let (failing, passing) = (of(quantity.id, failing), of(quantity.id, passing));
        let (least, greatest) =
            (failing.iter().map(|it| it.iter().min()), failing.iter().map(|it| it.iter().max()));
        let bounds = [
            SomeAtLeast(*greatest.clone().min()??),
            SomeAtMost(*least.clone().max()??),
            AllAtLeast(*least.min()??),
            AllAtMost(*greatest.max()??),
        ];
        let plain = [
            AllNegative,
            SomeNegative,
            SomeZero,
            SomeOdd,
            SomeEven,
            AllEqual,
            Repeat,
            RepeatedInARow,
            Unsorted,
        ];
        let tells = |it: &Condition| {
            failing.iter().all(|values| it.holds(values))
                && !passing.iter().any(|values| it.holds(values))
        };
        Some(Shared {
            name: quantity.name.clone(),
            is_list: failing.iter().chain(&passing).any(|it| it.len() > 1),
            condition: plain.into_iter().chain(bounds).find(tells)?,
            inputs: failing.len() + passing.len(),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(fails: fn(&[i128]) -> bool) -> Option<Condition> {
        let pairs = (-9..=9).flat_map(|a| (-9..=9).map(move |b| vec![a, b]));
        let inputs = pairs.map(|values| vec![Quantity { id: 0, name: "a".into(), values }]);
        let (failing, passing): (Vec<_>, Vec<_>) = inputs.partition(|it| fails(&it[0].values));
        find(&failing, &passing).map(|it| it.condition)
    }

    #[test]
    fn a_condition_is_named_only_if_it_holds_on_every_failure_and_no_pass() {
        assert_eq!(told(|it| it[0].max(it[1]) < 0), Some(Condition::AllNegative));
        assert_eq!(told(|it| it[0].max(it[1]) > 6), Some(Condition::SomeAtLeast(7)));
        assert_eq!(told(|it| it[0].max(it[1]) < 0 && it[0] != -3), None);
        assert_eq!(told(|it| it == [0, 0]), None);
    }
}
