#include "cover/automatic/portfolio.hpp"

#include "cover/checkpoint.hpp"
#include "cover/links/dlx.hpp"
#include "cover/masks/bitset.hpp"
#include "cover/orbits/census.hpp"
#include "cover/orbits/symmetry.hpp"
#include "cover/prices/parity.hpp"
#include "cover/prices/refuter.hpp"
#include "cover/prices/tightener.hpp"
#include "cover/repair/repair.hpp"
#include "cover/restarts/steered_search.hpp"
#include "cover/sat/sat.hpp"
#include "cover/sweep/contender.hpp"
#include "cover/trees/pieces.hpp"
#include "cover/trees/tree_search.hpp"
#include "cover/tuning.hpp"

namespace quadrille::cover {
namespace {

/// Each function adds the entries of one method, if that can take the job.
struct Portfolio {
  Contest contest;
  std::uint64_t bytes;  ///< For each contender, except that a sweep may take whatever the others leave.
  bool wants_few;
  const Matrix& matrix = contest.matrix;
  std::vector<Entry> entries = {};
  bool goes_on_from_a_census = false;

  [[nodiscard]] double first_step(tuning::Start start) const {
    return start.work + (start.work_an_entry * static_cast<double>(matrix.items.size()));
  }

  [[nodiscard]] std::shared_ptr<Remainder> remainder_of(Method method) const {
    return contest.checkpoint != nullptr ? contest.checkpoint->take(matrix, method) : nullptr;
  }

  void add_tree(std::string_view modifiers, double share, tuning::Start start = tuning::kTreeStart,
                bool may_use_masks = true) {
    const Modifiers rule = parse_modifiers(modifiers);
    entries.push_back(
        {.engine = may_use_masks ? "memo" : "dlx",
         .share = share,
         .first_step = entries.empty() ? 0 : first_step(start),
         .rule = rule,
         .make = [=, own = contest, bytes = bytes](const Job& job, const Standings&) {
           return std::make_unique<TreeSearch>(
               best_walker(own.matrix, rule, own.set, own.is_listing, may_use_masks ? bytes : 0), 2 * bytes,
               own.checkpoint != nullptr ? Spreading::in_order : Spreading::mixed, job);
         }});
  }

  void add_trees() {
    add_tree("", tuning::kPlainRuleShare);
    if (bytes_of_links(matrix) > bytes) return;
    for (const std::string_view modifiers : {"+weighted", "+failures", "+look", "+weighted+look"})
      add_tree(modifiers, tuning::kOtherRuleShare);
    if (!matrix.sharp_items.empty() && matrix.sharp_items.size() < matrix.primary_count()) {
      for (const std::string_view modifiers : {"+sharp", "+nonsharp"})
        add_tree(modifiers, tuning::kOtherRuleShare);
    }
    if (!bitset_suits(matrix)) return;
    if (matrix.is_plain() && matrix.primary_count() <= tuning::kMostItemsForWords && !contest.is_listing)
      add_tree("+words", tuning::kWordsShare, tuning::kWordsStart);
    // A node on masks costs a pass over all the options, where on links it may cost next to nothing.
    if (matrix.option_count() < tuning::kFewestOptionsForLinksToo) return;
    add_tree("", tuning::kOtherRuleShare, tuning::kTreeStart, /*may_use_masks=*/false);
  }

  /// The first entry stays, as a reserve.
  void drop_tree(const std::string& rule) {
    const auto has_rule = [&](const Entry& entry) { return entry.rule && spelling_of(*entry.rule) == rule; };
    if (has_rule(entries.front())) entries.front().share = 0;
    entries.erase(std::remove_if(entries.begin() + 1, entries.end(), has_rule), entries.end());
  }

  /// Each takes the place of the contender that left it. That one would promise as much, and could take the
  /// lead.
  void add_resumed_trees() {
    while (const std::shared_ptr<Remainder> earlier = remainder_of(Method::trees)) {
      if (earlier->one_way != 1) {
        goes_on_from_a_census = true;
      } else {
        drop_tree(earlier->rule);
      }
      const WalkerFactory make_walker = best_walkers(parse_modifiers(earlier->rule), contest.set);
      entries.push_back(
          {.engine = "memo",
           .share = tuning::kPlainRuleShare,
           .earlier = earlier,
           .make = [&own = matrix, bytes = bytes, earlier, make_walker](const Job&, const Standings&) {
             return std::make_unique<PieceSearch>(own, std::move(*earlier), make_walker, 2 * bytes);
           }});
    }
  }

  /// In a long listing, it only looks for the first solution.
  void add_steered_search(std::string_view modifiers, double share, std::uint64_t seed, tuning::Start start) {
    if (3 * bytes_of_links(matrix) > bytes) return;
    const Modifiers rule = parse_modifiers(modifiers, {.seed = seed});
    const bool is_on_masks = bitset_suits(matrix) && bytes_of_masks(matrix) <= bytes / 2;
    entries.push_back({.engine = is_on_masks ? "bitset" : "dlx",
                       .share = share,
                       .first_step = first_step(start),
                       .most_solutions = wants_few ? kUnlimited : 0,
                       .make = [own = contest, rule, is_on_masks](const Job&, const Standings& standings) {
                         std::unique_ptr<Walker> walker =
                             is_on_masks ? make_bitset(own.set, rule) : make_dlx(rule);
                         walker->load(own.matrix);
                         return make_steered_search(std::move(walker), standings);
                       }});
  }

  /// In a count past 1, nobody could take up the solution that `repair` finds.
  void add_finders(std::uint64_t limit) {
    if (!wants_few && !contest.is_listing) return;
    add_steered_search("+weighted+restarts", tuning::kRestartsShare, contest.seed, tuning::kTreeStart);
    add_steered_search("+weighted+restarts+belief", tuning::kBeliefShare, contest.seed, tuning::kTreeStart);
    // A contender has one thread, so in a long search further seeds give further threads something to do.
    for (std::uint64_t other = 1; other <= tuning::kLateSeeds && limit == 1; ++other)
      add_steered_search("+weighted+restarts+belief", tuning::kLateSeedShare, contest.seed + (other << 32U),
                         tuning::kLateStart);
    if (bytes_of_links(matrix) > bytes || (limit > 1 && !contest.is_listing)) return;
    entries.push_back({.engine = "repair",
                       .share = tuning::kRepairShare,
                       .first_step = first_step(tuning::kTreeStart),
                       .most_solutions = limit == 1 ? 1U : 0U,
                       .make = [own = contest](const Job&, const Standings&) {
                         return make_repair(own.matrix, own.seed);
                       }});
  }

  void add_sweep() {
    if (sweep::bytes_to_set_up(matrix) > 4 * bytes) return;
    const std::shared_ptr<Remainder> earlier = remainder_of(Method::sweep);
    entries.push_back({.engine = "sweep",
                       .share = tuning::kSweepShare,
                       .first_step = sweep::work_to_set_up(matrix),
                       .earlier = earlier,
                       .make = [own = contest, earlier](const Job&, const Standings&) {
                         return sweep::make_contender(
                             own.matrix,
                             {.is_listing = own.is_listing, .diagram = own.diagram, .earlier = earlier});
                       }});
  }

  /// A census shows no solution, so it can end a listing only by finding none.
  void add_orbits() {
    if (!orbits::has_nauty() || matrix.items.size() > orbits::kMostEntries) return;
    for (const orbits::Reach reach : {orbits::Reach::shallow, orbits::Reach::deep}) {
      const std::shared_ptr<Remainder> earlier =
          remainder_of(reach == orbits::Reach::deep ? Method::deep_census : Method::shallow_census);
      if (goes_on_from_a_census && !earlier) continue;
      entries.push_back(
          {.engine = "orbits",
           .share = reach == orbits::Reach::deep ? tuning::kDeepCensusShare : tuning::kShallowCensusShare,
           .first_step = first_step(tuning::kCensusStart),
           .most_solutions = contest.is_listing ? 0 : kUnlimited,
           .earlier = earlier,
           .make = [own = contest, bytes = bytes, reach, earlier](const Job&, const Standings& standings) {
             return orbits::make_census(own.matrix, reach, own.set, bytes, standings, earlier.get());
           }});
    }
  }

  void add_parity() {
    if (prices::Parity::bytes_for(matrix) > std::min(bytes, tuning::kMostBytesOfParity)) return;
    entries.push_back({.engine = "parity",
                       .share = tuning::kRefuterShare,
                       .first_step = first_step(tuning::kTreeStart),
                       .most_solutions = 0,
                       .make = [&own = matrix](const Job&, const Standings&) {
                         return std::make_unique<prices::Parity>(own);
                       }});
  }

  void add_prices() {
    if (prices::bytes_of_refuter(matrix) > bytes) return;
    const ContenderFactory search = [own = contest](const Matrix& tight, const Job& job, bool is_listing) {
      return make_portfolio({tight, own.set, is_listing, own.seed, nullptr, own.checkpoint}, job);
    };
    entries.push_back({.engine = "prices",
                       .share = tuning::kTightenerShare,
                       .first_step = first_step(tuning::kPricesStart),
                       .most_solutions = prices::has_optional_items(matrix) ? kUnlimited : 0,
                       .make = [&own = matrix, search](const Job&, const Standings&) {
                         return prices::make_tightener(own, search);
                       }});
    entries.push_back(
        {.engine = "prices",
         .share = tuning::kRefuterShare,
         .first_step = first_step(tuning::kRefuterStart),
         .most_solutions = 0,
         .make = [&own = matrix](const Job&, const Standings&) { return prices::make_refuter(own); }});
  }

  /// A search for a second solution is most often a proof that there is none, and that is its strength.
  void add_sat(std::uint64_t limit) {
    if (!has_sat()) return;
    const double clauses = cnf_size(matrix).clauses;
    if (clauses > std::min(tuning::kMostClauses, static_cast<double>(bytes) / tuning::kSatBytesAClause))
      return;
    entries.push_back({.engine = "sat",
                       .share = wants_few ? tuning::kSatShareForFew : tuning::kSatShare,
                       .first_step = tuning::kSatStart + (tuning::kSatWorkAClause * clauses),
                       .head_start = limit == 2 ? tuning::kSatHeadStart : 0,
                       .most_solutions = tuning::kMostSatSolutions,
                       .make = [&own = matrix](const Job&, const Standings&) { return make_sat(own); }});
  }
};

}  // namespace

std::vector<Entry> portfolio_for(const Contest& contest, const Job& job) {
  Portfolio portfolio{contest, job.memory() / 8, job.limit <= tuning::kFewSolutions};
  portfolio.add_trees();
  portfolio.add_resumed_trees();
  portfolio.add_finders(job.limit);
  portfolio.add_sweep();
  portfolio.add_orbits();
  portfolio.add_parity();
  portfolio.add_prices();
  portfolio.add_sat(job.limit);
  return std::move(portfolio.entries);
}

std::unique_ptr<Contender> make_portfolio(const Contest& contest, const Job& job, std::string_view engine) {
  std::vector<Entry> entries = portfolio_for(contest, job);
  if (engine != "auto") {
    if (!contest.is_listing) entries.front().share = 0;
    const auto is_foreign = [&](const Entry& entry) { return entry.engine != engine && !entry.earlier; };
    entries.erase(std::remove_if(entries.begin() + 1, entries.end(), is_foreign), entries.end());
  }
  return std::make_unique<Scheduler>(std::move(entries), job, contest.matrix.primary_count());
}

}  // namespace quadrille::cover
