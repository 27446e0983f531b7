#pragma once

#include "ui/document/experiment/measurements.h"

#include <QListWidget>

namespace polhode::ui {

class Document;

/// The other measurements that a calibration can follow too, each with a box to tick. They are
/// those that have a channel of their own in the scene. It is hidden while there is none.
class CompanionList : public QListWidget {
    Q_OBJECT

public:
    explicit CompanionList(const Document& document);

    /// Lists all but the main one, and keeps the ticks.
    void follow(const SharedMeasurement& main);
    /// Ticks the other components of the same recording, such as z for x.
    void suggestFor(const SharedMeasurement& main);
    std::vector<SharedMeasurement> chosen() const;

    Json stored() const;
    void restore(const Json& json);

private:
    const Document& document_;
    std::vector<SharedMeasurement> listed_;
};

} // namespace polhode::ui
