#pragma once

#include <QLabel>

#include <functional>

namespace polhode::ui {

/// Says why an edit was refused. It takes no room until one is.
class ReasonLabel : public QLabel {
    Q_OBJECT

public:
    ReasonLabel();

    /// Runs `edit`, shows the cause of any `InputError`, and says whether all went well.
    bool attempt(const std::function<void()>& edit);
};

} // namespace polhode::ui
