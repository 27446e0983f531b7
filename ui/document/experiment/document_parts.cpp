#include "ui/document/experiment/document_parts.h"

#include "ui/document/document.h"
#include "ui/document/experiment/experiment.h"
#include "ui/document/experiment/measurements.h"
#include "ui/document/experiment/stored_run.h"
#include "ui/document/run.h"

namespace polhode::ui {

void addDocumentParts(Document& document) {
    Experiment& experiment = document.experiment();
    Measurements& measurements = document.measurements();
    QObject::connect(&document, &Document::loaded, &measurements, &Measurements::clear);
    QObject::connect(&measurements, &Measurements::changed, &experiment,
                     [&] { experiment.setModified(); });
    experiment.addPart(
        measurements, "measurements",
        [&](const QString&) { return measurements.stored(document.scene()); },
        [&](const Json& json) { measurements.restore(document.scene(), json); });

    Run& run = document.run();
    QObject::connect(&run, &Run::keptChanged, &experiment, [&, hadOne = false]() mutable {
        const bool hasOne = !run.kept().empty();
        if (std::exchange(hadOne, hasOne) || hasOne) {
            experiment.setModified();
        }
    });
    experiment.addPart(
        run, "kept_runs", [&](const QString&) { return storedRuns(document.scene(), run.kept()); },
        [&](const Json& json) {
            run.editKept([&](std::vector<KeptRun>& runs) {
                runs = runsIn(document.scene(), json, run.budget().kept());
            });
        });
}

} // namespace polhode::ui
