#include "ui/studies/stored_studies.h"

#include "physics/core/error.h"
#include "physics/run/battle/rounds.h"
#include "physics/scene/things.h"
#include "ui/document/document.h"

namespace polhode::ui {
namespace {

constexpr std::array everyFinish{Finish::Spin, Finish::Over, Finish::Draw};

Channel requiredChannel(const Scene& scene, const Json& json) {
    const std::optional<Channel> channel = channelIn(scene, json);
    if (!channel) {
        throw InputError("", "there is no channel " + json.dump());
    }
    return *channel;
}

Calibration bestIn(const CalibrationStudy& study, const Json& json) {
    const std::size_t count = study.numbers.size();
    const std::vector<double> values = numbersIn(json.at("values"), count);
    Calibration best{.tuned = withValues(study.scene, study.numbers, values),
                     .curve = numbersIn(json.at("curve"), study.plan.pointCount()),
                     .outliers = json.at("outliers"),
                     .rms = numberIn(json.at("rms")).value_or(infinity),
                     .runs = json.at("runs"),
                     .converged = json.at("converged"),
                     .warnings = json.at("warnings")};
    expectStored(
        std::ranges::all_of(best.outliers, [&](std::size_t i) { return i < best.curve.size(); }),
        "an outlier is not among the data");
    for (std::size_t i = 0; i < count; ++i) {
        best.estimates.push_back({study.plan.unknowns[i].path, values[i],
                                  numberIn(json.at("errors").at(i)).value_or(infinity),
                                  json.at("at_bound").at(i)});
    }
    if (json.contains("offset")) {
        best.offset = {{},
                       json["offset"].at("value"),
                       numberIn(json["offset"].at("error")).value_or(infinity)};
    }
    return best;
}

Json storedResults(const std::vector<Top>& tops, std::span<const RoundResult> results) {
    Json rows = Json::array();
    for (const auto& [round, verdict] : results) {
        rows.push_back(Json::array(
            {round, verdict.winner ? Json(findById(tops, *verdict.winner)->name) : Json(),
             wordFor(verdict.finish), verdict.time, verdict.hits}));
    }
    return rows;
}

std::vector<RoundResult> resultsIn(const std::vector<Top>& tops, const Json& rows) {
    std::vector<RoundResult> results;
    for (const Json& row : rows) {
        const auto* finish = std::ranges::find(everyFinish, row.at(2).get<std::string>(), wordFor);
        const auto winner =
            std::ranges::find(tops, row.at(1), [](const Top& top) { return Json(top.name); });
        expectStored(finish != everyFinish.end() && row.at(0) >= 1 &&
                         (winner != tops.end() || row.at(1).is_null()),
                     "a round is not one of this match");
        results.push_back({row.at(0),
                           {row.at(1).is_null() ? std::nullopt : std::optional(winner->id), *finish,
                            row.at(3), row.at(4)}});
    }
    return results;
}

} // namespace

Json storedProperty(const Scene& scene, const LabelledNumber& number) {
    return Json::array({nameOf(scene, number.thing), number.keys});
}

LabelledNumber propertyIn(const Scene& scene, const Json& json) {
    const std::vector<LabelledNumber> numbers =
        numbersOf(scene, idNamed(idsByName(scene), json.at(0)));
    const auto found =
        std::ranges::find(numbers, json.at(1).get<std::string>(), &LabelledNumber::keys);
    if (found == numbers.end()) {
        throw InputError("", "there is no property " + json.dump());
    }
    return *found;
}

Json storedMeasure(const Scene& scene, Statistic statistic, const Channel& channel,
                   std::optional<double> threshold) {
    return {{"statistic", keyOf(statistic)},
            {"channel", storedChannel(scene, channel)},
            {"threshold", storedNumber(threshold)}};
}

Measure measureIn(const Scene& scene, const Json& json) {
    return {statisticNamed(json.at("statistic").get<std::string>()),
            requiredChannel(scene, json.at("channel")), numberIn(json.at("threshold")).value_or(0)};
}

Json storedColumns(const std::vector<Calculation>& columns) {
    Json list = Json::array();
    for (const Calculation& column : columns) {
        list.push_back(column.text());
    }
    return list;
}

std::vector<Calculation> columnsIn(const Json& owner) {
    std::vector<Calculation> columns;
    for (const Json& text : owner.value("columns", Json::array())) {
        columns.push_back(Calculation::from(text.get<std::string>()));
    }
    return columns;
}

Json storedSweep(const Document& document, const SweepModel& sweep, const QString& file) {
    const SweepStudy& study = sweep.study();
    const Scene scene = namedAsNow(document, study.scene);
    Json json{{"scene", storedScene(scene, file)},
              {"duration", study.plan.duration},
              {"from", study.plan.from},
              {"bouts", study.plan.bouts},
              {"columns", storedColumns(study.plan.columns)},
              {"runs", Json::array()}};
    for (std::size_t i = 0; const SweepAxis& axis : study.plan.axes) {
        json["vary"].push_back({{"property", storedProperty(scene, study.numbers[i++])},
                                {"from", axis.from},
                                {"to", axis.to},
                                {"count", axis.count}});
    }
    for (const auto& [statistic, channel, threshold] : study.plan.measures) {
        json["measure"].push_back(storedMeasure(scene, statistic, channel, threshold));
    }
    for (const SweepRow& row : sweep.rows()) {
        json["runs"].push_back(Json::array({row.values, row.measures}));
    }
    return json;
}

void restoreSweep(Document& document, const Json& json, SweepModel& sweep) {
    SweepStudy study{sceneIn(document, json.at("scene")),
                     {.duration = json.at("duration"),
                      .from = json.value("from", 0.0),
                      .columns = columnsIn(json),
                      .bouts = json.value("bouts", usualBouts)}};
    for (const Json& axis : json.at("vary")) {
        study.numbers.push_back(propertyIn(study.scene, axis.at("property")));
        study.plan.axes.push_back({pathOf(study.scene, study.numbers.back()), axis.at("from"),
                                   axis.at("to"), axis.at("count")});
    }
    for (const Json& measure : json.at("measure")) {
        study.plan.measures.push_back(measureIn(study.scene, measure));
    }
    expectStored(!study.plan.axes.empty() && !study.plan.measures.empty() &&
                     json.at("runs").size() <= runCountOf(study.plan),
                 "its runs do not fit its plan");
    std::vector<SweepRow> rows;
    for (const Json& run : json.at("runs")) {
        rows.push_back({rows.size(), numbersIn(run.at(0), study.plan.axes.size()),
                        numbersIn(run.at(1), measuredCountOf(study.plan))});
    }
    sweep.restart(std::move(study));
    for (const SweepRow& row : rows) {
        sweep.append(row);
    }
}

Json storedCalibration(const Document& document, const CalibrationStudy& study,
                       const QString& file) {
    const Scene scene = namedAsNow(document, study.scene);
    Json json{{"scene", storedScene(scene, file)},
              {"free_offset", study.plan.freeOffset},
              {"vary", Json::array()}};
    for (qsizetype i = 0; const auto& [channel, data] : study.plan.targets) {
        // The first stands beside the rest of the study.
        Json& target = i == 0 ? json : json["also"].emplace_back();
        target["name"] = study.dataNames[i++].toStdString();
        target["channel"] = storedChannel(scene, channel);
        target["data"] = storedSeries(data);
    }
    for (std::size_t i = 0; const Unknown& unknown : study.plan.unknowns) {
        json["vary"].push_back({{"property", storedProperty(scene, study.numbers[i++])},
                                {"from", unknown.low},
                                {"to", unknown.high}});
    }
    if (const std::optional<Calibration>& best = study.best) {
        json["best"] = {
            {"curve", best->curve}, {"outliers", best->outliers},   {"rms", best->rms},
            {"runs", best->runs},   {"converged", best->converged}, {"warnings", best->warnings}};
        if (best->offset) {
            json["best"]["offset"] = {{"value", best->offset->value},
                                      {"error", best->offset->error}};
        }
        json["best"]["values"] = Json::array();
        for (const Estimate& estimate : best->estimates) {
            json["best"]["values"].push_back(estimate.value);
            json["best"]["errors"].push_back(estimate.error);
            json["best"]["at_bound"].push_back(estimate.atBound);
        }
    }
    return json;
}

CalibrationStudy calibrationIn(Document& document, const Json& json) {
    CalibrationStudy study{.scene = sceneIn(document, json.at("scene")),
                           .plan = {.freeOffset = json.value("free_offset", false)}};
    const auto addTarget = [&](const Json& target) {
        study.dataNames << QString::fromStdString(target.at("name"));
        study.plan.targets.push_back(
            {requiredChannel(study.scene, target.at("channel")), seriesIn(target.at("data"))});
    };
    addTarget(json);
    for (const Json& target : json.value("also", Json::array())) {
        addTarget(target);
    }
    for (const Json& unknown : json.at("vary")) {
        study.numbers.push_back(propertyIn(study.scene, unknown.at("property")));
        study.plan.unknowns.push_back({pathOf(study.scene, study.numbers.back()),
                                       numberIn(unknown.at("from")).value_or(-infinity),
                                       numberIn(unknown.at("to")).value_or(infinity)});
    }
    if (json.contains("best")) {
        study.best = bestIn(study, json.at("best"));
    }
    return study;
}

Json storedRounds(const Document& document, const RoundsModel& rounds, const QString& file) {
    const Scene scene = namedAsNow(document, rounds.scene());
    return {{"scene", storedScene(scene, file)},
            {"rounds", storedResults(scene.tops, rounds.results())}};
}

void restoreRounds(Document& document, const Json& json, RoundsModel& rounds) {
    Scene scene = sceneIn(document, json.at("scene"));
    requireMatch(scene);
    const std::vector<RoundResult> results = resultsIn(scene.tops, json.at("rounds"));
    rounds.restart(std::move(scene));
    for (const RoundResult& result : results) {
        rounds.append(result);
    }
}

Json storedRoundRobin(const Document& document, const RoundRobinStudy& study, const QString& file) {
    const RoundRobin& plan = study.plan;
    Json json{{"scene", storedScene(namedAsNow(document, plan.arena), file)},
              {"entrants", storedScene({.tops = plan.entrants}, file)},
              {"bouts", plan.boutsOfPair},
              {"fixtures", Json::array()}};
    for (const std::vector<RoundResult>& bout : study.played) {
        json["fixtures"].push_back(storedResults(plan.entrants, bout));
    }
    return json;
}

RoundRobinStudy roundRobinIn(Document& document, const Json& json) {
    RoundRobinStudy study(RoundRobin{sceneIn(document, json.at("scene")),
                                     sceneIn(document, json.at("entrants")).tops,
                                     json.at("bouts")});
    expectStored(json.at("fixtures").size() <= fixtureCountOf(study.plan),
                 "its bouts do not fit its plan");
    for (const Json& bout : json.at("fixtures")) {
        expectStored(!bout.empty(), "a bout has no rounds");
        study.add(resultsIn(study.plan.entrants, bout));
    }
    return study;
}

} // namespace polhode::ui
