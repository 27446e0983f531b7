#include "ui/studies/study_part.h"

#include "ui/kit/jobs/job_runner.h"

namespace polhode::ui {

void addStudyPart(Experiment& experiment, const std::string& key, JobRunner& runner,
                  const StudyPart& part) {
    QObject::connect(&runner, &JobRunner::progressed, &experiment, [&] {
        if (runner.done() > 0) {
            experiment.setModified();
        }
    });
    // Saved separately, so that the results still load if the form no longer fits the scene.
    experiment.addPart(
        runner, key + "_form", [part](const QString&) { return part.saveForm(); },
        part.restoreForm);
    experiment.addPart(
        runner, key,
        [part, &runner](const QString& file) {
            Json json;
            if (runner.done() > 0) {
                json = part.saveResults(file);
                json["progress"] = runner.stored();
            }
            return json;
        },
        [part, &runner](const Json& json) {
            part.restoreResults(json);
            runner.restore(json.at("progress"));
        });
}

} // namespace polhode::ui
