#include "ui/view/gl/shaders.h"

#include <QFile>
#include <QRegularExpression>

#include <bit>
#include <numeric>
#include <stdexcept>

namespace polhode::ui {
namespace {

QByteArray shaderText(const std::string& name) {
    QFile file(":/shaders/" + QString::fromStdString(name));
    if (!file.open(QIODevice::ReadOnly)) {
        throw std::runtime_error(name + ": " + file.errorString().toStdString());
    }
    // The character set of GLSL 3.30 has no quotation marks, even in comments.
    static const QRegularExpression comment("//.*");
    return QString::fromUtf8(file.readAll()).remove(comment).toLatin1();
}

void assignTextureUnits(QOpenGLShaderProgram& program) {
    using enum TextureUnit;
    for (const auto& [sampler, unit] : {std::pair("shadowMap", ShadowMap),
                                        {"picture", Picture},
                                        {"depths", Depth},
                                        {"translucent", Translucent}}) {
        program.setUniformValue(sampler, static_cast<GLint>(unit));
    }
}

} // namespace

Shaders::Shaders(Gl& gl) : gl_(gl) {
    noAttributes_.create();
}

QOpenGLShaderProgram& Shaders::use(const std::string& vertex, const std::string& fragment,
                                   const std::string& defines) {
    auto& program = programs_[vertex + ' ' + fragment + ' ' + defines];
    if (!program) {
        QByteArray head = "#version 330 core\n";
        for (const QString& name : QString::fromStdString(defines).split(' ', Qt::SkipEmptyParts)) {
            head += "#define " + name.toLatin1() + '\n';
        }
        auto made = std::make_unique<QOpenGLShaderProgram>();
        if (!made->addShaderFromSourceCode(QOpenGLShader::Vertex,
                                           head + shaderText(vertex + ".vert")) ||
            !made->addShaderFromSourceCode(QOpenGLShader::Fragment,
                                           head + shaderText("light.glsl") +
                                               shaderText(fragment + ".frag")) ||
            !made->link()) {
            throw std::runtime_error(made->log().toStdString());
        }
        made->bind();
        assignTextureUnits(*made);
        program = std::move(made);
    }
    program->bind();
    return *program;
}

void Shaders::drawQuad() {
    noAttributes_.bind();
    gl_.glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

QVector3D toGl(const Vec3& vector) {
    const Eigen::Vector3f single = vector.cast<float>();
    return {single.x(), single.y(), single.z()};
}

QMatrix4x4 toGlMatrix(const Eigen::Matrix4d& matrix) {
    const Eigen::Matrix<float, 4, 4, Eigen::RowMajor> rows = matrix.cast<float>();
    return QMatrix4x4(rows.data());
}

void describeAttributes(Gl& gl, GLuint firstLocation, std::initializer_list<int> sizes,
                        GLuint divisor) {
    constexpr int floatBytes = sizeof(float);
    const int stride = floatBytes * std::accumulate(sizes.begin(), sizes.end(), 0);
    GLuint location = firstLocation;
    std::size_t offset = 0;
    for (const int size : sizes) {
        gl.glEnableVertexAttribArray(location);
        // OpenGL takes an offset as a pointer.
        gl.glVertexAttribPointer(location, size, GL_FLOAT, GL_FALSE, stride,
                                 std::bit_cast<void*>(offset));
        gl.glVertexAttribDivisor(location++, divisor);
        offset += sizeof(float) * static_cast<std::size_t>(size);
    }
}

} // namespace polhode::ui
