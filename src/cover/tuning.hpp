// Every number that steers `auto`. None of them can change an answer.
//
// Work is roughly in processor cycles. docs/benchmarks.md says how to judge a change.
#pragma once

#include <cstddef>
#include <cstdint>

namespace quadrille::cover::tuning {

// The brief search.

inline constexpr double kMostEntriesOfABriefSearch = 3e5;  ///< A larger problem is planned at once.
inline constexpr double kBriefDescents = 4;                ///< It gets so many nodes for each primary item,
inline constexpr double kBriefNodes = 4000;                ///< and so many more,
inline constexpr double kBriefWork = 1e8;  ///< unless that many times the entries is over this.

// Rounds.

inline constexpr double kRoundGrowth = 0.2;  ///< A round is this part of all the rounds before it.
inline constexpr double kSmallestRound = 1e6;
inline constexpr double kLargestRound = 2e9;  ///< So that progress shows.
inline constexpr double kSmallestTurn = 1e6;  ///< A shorter one is spent warming the cache.
inline constexpr double kBytesShown = 16e6;   ///< For the solutions that a listing remembers.

// The division of a round. See automatic/shares.hpp.

inline constexpr double kEvenPart = 1.0 / 12;
inline constexpr double kLeadersShare = 15;   ///< On top of its own, when it is half done.
inline constexpr double kHorizon = 300;       ///< Times all the work so far.
inline constexpr double kMarginToLead = 1.5;  ///< Estimates often differ so many times by chance.
inline constexpr double kLeastLeft = 0.5;     ///< No estimate is believed below this part of the work done.

// The shares of the portfolio.

inline constexpr double kPlainRuleShare = 0.1;
inline constexpr double kOtherRuleShare = 0.05;
inline constexpr double kWordsShare = 0.1;
inline constexpr double kSweepShare = 0.2;
inline constexpr double kShallowCensusShare = 0.15;
inline constexpr double kDeepCensusShare = 0.07;
inline constexpr double kTightenerShare = 0.2;
inline constexpr double kRefuterShare = 0.02;
inline constexpr double kSatShare = 0.1;

// The shares in a search for the cheapest, and for a diagram.

inline constexpr double kCheapestByPricesShare = 3;
inline constexpr double kCheapestFirstShare = 0.5;  ///< Until a solution is known.
inline constexpr double kCheapestByListingShare = 0.1;
inline constexpr double kCheapestByPathsShare = 0.1;
inline constexpr double kDiagramShare = 0.2;  ///< Of the listing, and of the sweep.
/// A sweep's estimate may be so many times too high, so it leads a listing by that margin.
inline constexpr double kWorstSweepEstimate = 30;

// The work that a contender must have been given before its first turn.

struct Start {
  double work;
  double work_an_entry;  ///< Of the matrix.
};

inline constexpr double kResumedHeadStart = 1e8;  ///< For a contender that goes on from a checkpoint.

inline constexpr Start kTreeStart{.work = 3e5, .work_an_entry = 20};
inline constexpr Start kWordsStart{.work = 3e5, .work_an_entry = 500};
inline constexpr Start kCensusStart{.work = 0, .work_an_entry = 1500};
inline constexpr Start kPricesStart{.work = 1e7, .work_an_entry = 100};
inline constexpr Start kRefuterStart{.work = 1e6, .work_an_entry = 100};
inline constexpr Start kLateStart{.work = 5e8, .work_an_entry = 1000};
inline constexpr Start kListingStart{.work = 0, .work_an_entry = 300};

// Tree searches.

inline constexpr std::uint32_t kMostItemsForWords = 256;
inline constexpr std::uint32_t kFewestOptionsForLinksToo = 20'000;
inline constexpr double kWorkBeforeSpreading = 6e7;  ///< Beginning again loses this much.
inline constexpr double kNearEnd = 4;                ///< With less than so many times its work left,
inline constexpr double kSpreadingDelay = 12;  ///< a search does so many times as much before it spreads.
/// Of the work so far. If cutting takes more, it is put off too.
inline constexpr double kShareOfCutting = 0.5;
inline constexpr double kBytesShownBeforeSpreading = 2e6;
inline constexpr double kNodesAPart = 20'000;  ///< Many times the work of cutting it off.
inline constexpr double kFewestParts = 48;     ///< Enough to keep all cores busy to the end.
inline constexpr double kMostParts = 4096;
inline constexpr std::size_t kPartStride = 8;
inline constexpr double kNodesARecall = 25;  ///< With fewer, a listing's cache is worth more than threads.

// Finding one solution.

inline constexpr std::uint64_t kFewSolutions = 100;  ///< With a limit up to this, they stay to the end.
inline constexpr double kRestartsShare = 0.2;
inline constexpr double kBeliefShare = 1.2;
inline constexpr std::uint64_t kLateSeeds = 2;
inline constexpr double kLateSeedShare = 0.4;
inline constexpr double kRepairShare = 0.2;
inline constexpr double kSatShareForFew = 0.8;
inline constexpr double kDeadEndsARun = 100;  ///< Times a term of Luby's sequence.
inline constexpr double kDeadEndsADive = 1000;
inline constexpr double kNearEnough =
    0.8;  ///< The part of the usual options that a dive of the chain may leave,
inline constexpr double kWeightOfADive = 0.1;           ///< where "usual" is a running mean.
inline constexpr double kDeadEndsInTheChain = 30;       ///< Always so many.
inline constexpr std::uint64_t kLeastPercentKept = 30;  ///< Of a dive's options, by the next in the chain.
inline constexpr std::uint64_t kMostPercentKept = 65;
inline constexpr int kPassesAtTheRoot = 10;
inline constexpr int kPassesAnUpdate = 2;
inline constexpr double kStaleBeliefs = 0.98;  ///< They are updated when this part of the options is left.
inline constexpr float kBeliefNoise = 0.2F;
inline constexpr double kWorkAMessage = 8;
inline constexpr std::int32_t kFirstWeight = 3;      ///< Of an item, in `repair`.
inline constexpr std::uint64_t kStepsBarred = 2;     ///< A dropped option stays out for 1 to 2 times so many.
inline constexpr std::uint64_t kRefusalsALoss = 64;  ///< For an item of several uses.
inline constexpr double kRepairWorkAStep = 100;
inline constexpr double kRepairWorkAnEntry = 8;

// Sweeps.

inline constexpr double kMostItemsNearAFrontier = 250;    ///< For an estimate of the work of ordering,
inline constexpr double kMostOrderingWorkAnEntry = 4000;  ///< which is at most this.
inline constexpr double kShareOfASweepSample = 0.3;       ///< Of that work.
inline constexpr std::size_t kStatesInASample = 500;
inline constexpr double kLeastSweepDensity = 0.4;  ///< The logarithm of the states, for each bit of width.
inline constexpr double kEarlySweepError = 10;  ///< How many times too low an estimate is at the first step.
inline constexpr double kStatesInCache = 500'000;   ///< With more in a level,
inline constexpr double kCacheMisses = 3;           ///< a state is estimated to cost so many times as much.
inline constexpr std::uint64_t kWorkAMiss = 60;     ///< For a child, in a bucket that has outgrown the cache,
inline constexpr std::uint64_t kWorkANewWord = 80;  ///< and for a word by which that bucket grows.
/// Times the work so far. A longer pass is given up, and cut in two.
inline constexpr double kLongestPass = 4;
inline constexpr double kPathsOverSweep = 10;  ///< Finding the cheapest paths takes so many sweeps.
inline constexpr double kSweepWorkAByte = 3;   ///< A sweep has filled the memory after so much work.
inline constexpr double kWorkToListOne = 2000;
inline constexpr double kWorkToRankAnOption = 30;

// Censuses.

inline constexpr double kWorkANode = 150;               ///< A census reckons its work in nodes of search.
inline constexpr double kNautyNodesAnEntry = 6;         ///< The price of finding a residue's symmetries.
inline constexpr double kEntriesThatDoubleIt = 20'000;  ///< As work; a large graph is far dearer.
inline constexpr double kShallowCaution =
    15;                                    ///< A shallow census pays it only for a tree so many times that.
inline constexpr double kFewProbes = 2;    ///< For the size of a tree, given that of its parent,
inline constexpr double kManyProbes = 16;  ///< or not,
inline constexpr double kMostEntriesProbed = 1e6;  ///< as far as this allows.
inline constexpr double kWorstProbes = 4;  ///< A search that passes so many times their estimate is cut.
inline constexpr double kLeastGainFromSymmetry = 1.5;
inline constexpr double kLossInResidues = 2;            ///< Each residue is learned and cached afresh.
inline constexpr double kCopiesThatPromiseMore = 0.15;  ///< As a part of the work of a deep census.
inline constexpr double kWorkOfAResidueStep = 1e8;  ///< Long enough for a large residue to use all threads.
inline constexpr std::uint64_t kMostBytesOfACensus = std::uint64_t{384} << 20U;
inline constexpr std::size_t kLeastPartsAKind = 16;  ///< For a shard to count one part of each kind.
inline constexpr double kMostEntriesOfParts = 1e8;   ///< For it to look for the kinds.

// Refutations, and SAT.

inline constexpr std::uint64_t kMostBytesOfParity = 50'000'000;
inline constexpr std::uint64_t kMostSatSolutions = 200;  ///< It lists too slowly to go further.
inline constexpr double kMostClauses = 5e6;              ///< With more, it cannot stop within half a second.
inline constexpr double kSatStart = 2e6;
inline constexpr double kSatHeadStart = 4e8;  ///< Where the limit is 2.
inline constexpr double kSatBytesAClause = 150;
inline constexpr double kSatWorkAClause = 500;  ///< To write it.
inline constexpr double kSatWorkAConflict = 30'000;
inline constexpr double kSatWorkAVariable = 15;  ///< More, at each conflict.
inline constexpr double kFewestConflictsATurn = 20;

// 9x9 puzzles.

inline constexpr std::size_t kSmallestSliceBatch =
    48;                                           ///< With fewer puzzles, too many lanes would be empty.
inline constexpr std::uint64_t kShortList = 500;  ///< `solo` lists so many before `slice` fills its lanes,
inline constexpr std::uint64_t kShortLimit = 20'000;  ///< or so many where a limit hints at a sparse grid.
inline constexpr std::uint64_t kFirstGuesses = 4000;  ///< More than the hardest known proper puzzles need.
inline constexpr double kSliceWorkAGuess = 100;
inline constexpr double kSliceShare = 2;                   ///< And that of `bands`.
inline constexpr double kGeneralShare = 0.3;               ///< Of this portfolio, beside `slice`,
inline constexpr std::uint64_t kMostGeneralSolutions = 2;  ///< while solutions are scarce.
inline constexpr double kBandsStart = 6e6;                 ///< About what `bands` needs to set itself up.
/// With a limit up to this, `slice` may reach it first.
inline constexpr std::uint64_t kLargestSearchedLimit = 100'000;

// Puzzles with constraints.

inline constexpr double kNarrowShare = 4;
inline constexpr double kConstraintsAsCoverShare = 1;
inline constexpr double kConstraintsAsCoverStart = 3e7;  ///< About what the matrix takes to build.

}  // namespace quadrille::cover::tuning
