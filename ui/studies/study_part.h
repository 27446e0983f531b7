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

/// A result is an unsaved change, and the form is not.
void addStudyPart(Experiment& experiment, const std::string& key, JobRunner& runner,
                  const StudyPart& part);

} // namespace polhode::ui
