#pragma once

#include <QApplication>

#include <memory>

namespace polhode {

/// Starts Qt. Where no window can be opened, Qt would abort. This prints the cause instead, and
/// exits with status 1.
std::unique_ptr<QApplication> connectToDisplay(char** argv);

} // namespace polhode
