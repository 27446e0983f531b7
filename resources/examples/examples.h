#pragma once

#include "physics/scene/scene.h"

#include <string>
#include <vector>

namespace polhode {

struct Example {
    std::string name;
    std::string title;
    std::string notes;
    bool isLesson = false;
};

/// The scenes built into both programs.
std::vector<Example> examples();

struct Topic {
    std::string title;
    std::vector<Example> examples;
};

/// The same scenes, in the order of a course.
const std::vector<Topic>& topics();

/// Opens a file, or "example:NAME". A model that cannot be read has a stand-in. Throws
/// `InputError`.
Scene openScene(const std::string& source);

} // namespace polhode
