#pragma once

#include "ui/document/experiment/experiment.h"

namespace polhode::ui {

class JobRunner;

/// How a study's form and its results are saved and restored.
struct StudyPart {
    std::function<Json()> saveForm; ///< null if the user has not filled it in
    Experiment::Restore restoreForm;
    Experiment::Save saveResults;
    Experiment::Restore restoreResults;
};

/// Saves and restores the study with `experiment`. New results mark it as modified; edits of the
/// form do not.
void addStudyPart(Experiment& experiment, const std::string& key, JobRunner& runner,
                  const StudyPart& part);

} // namespace polhode::ui
