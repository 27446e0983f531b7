#include "physics/analysis/round_rows.h"

#include "physics/scene/things.h"

namespace polhode {

void writeRoundHeadings(CsvWriter& csv) {
    csv.text("round");
    csv.text("winner");
    csv.text("finish");
    csv.heading("time", "s");
    csv.text("hits");
    csv.endRow();
}

void writeRound(const Scene& scene, const RoundResult& result, CsvWriter& csv) {
    const Verdict& verdict = result.verdict;
    csv.number(result.round);
    csv.text(verdict.winner ? nameOf(scene, *verdict.winner) : "");
    csv.text(wordFor(verdict.finish));
    csv.number(verdict.time);
    csv.number(verdict.hits);
    csv.endRow();
}

} // namespace polhode
