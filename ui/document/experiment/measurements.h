#pragma once

#include "physics/core/dimension.h"
#include "physics/core/series.h"
#include "physics/io/json_text.h"
#include "physics/scene/scene.h"

#include <QObject>
#include <QString>

#include <memory>
#include <vector>

namespace polhode::ui {

/// A curve that was recorded from a real thing.
struct Measurement {
    QString name; ///< users' text
    Series data;  ///< in order of time, on the run's clock
    Dimension dimension = Dimension::None;
    /// What it is a recording of. It is drawn on the charts of that channel; with none, on those of
    /// its dimension, or else on a chart of its own.
    std::optional<Channel> channel;
};

using SharedMeasurement = std::shared_ptr<const Measurement>;

/// The measurements on show. They are part of the experiment.
class Measurements : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    const std::vector<SharedMeasurement>& all() const { return all_; }
    void add(Measurement measurement);
    void remove(const SharedMeasurement& measurement);
    void clear();

    Json stored(const Scene& scene) const;
    void restore(const Scene& scene, const Json& json);

Q_SIGNALS:
    void changed();

private:
    std::vector<SharedMeasurement> all_;
};

} // namespace polhode::ui
