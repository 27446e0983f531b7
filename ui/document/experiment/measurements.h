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
    /// What keeps it up to date, such as the open video; empty if nothing does.
    std::string source;
    /// The indices of the points that follow a gap, which the curve is not drawn across.
    std::vector<std::size_t> gaps;

    bool operator==(const Measurement&) const = default;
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

    /// Replaces all of a source's measurements. One whose name was there before keeps its place.
    void setFrom(const std::string& source, std::vector<Measurement> measurements);
    /// Keeps a source's measurements as they are now, whatever it does from here on.
    void disown(const std::string& source);
    /// Adds to the times of these, and of all others from their sources.
    void shift(const std::vector<SharedMeasurement>& measurements, double seconds);

    Json stored(const Scene& scene) const;
    void restore(const Scene& scene, const Json& json);

Q_SIGNALS:
    void changed();
    void sourceShifted(const std::string& source, double seconds);

private:
    std::vector<SharedMeasurement> all_;
};

} // namespace polhode::ui
