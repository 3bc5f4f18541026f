// The sources of the tables in crates/template/src/html/standard, which no crate's licence file covers.

const BSD_TERMS = `Redistribution and use in source and binary forms, with or without
modification, are permitted provided that the following conditions are met:

1. Redistributions of source code must retain the above copyright notice, this
   list of conditions and the following disclaimer.

2. Redistributions in binary form must reproduce the above copyright notice,
   this list of conditions and the following disclaimer in the documentation
   and/or other materials provided with the distribution.

3. Neither the name of the copyright holder nor the names of its
   contributors may be used to endorse or promote products derived from
   this software without specific prior written permission.

THIS SOFTWARE IS PROVIDED BY THE COPYRIGHT HOLDERS AND CONTRIBUTORS "AS IS"
AND ANY EXPRESS OR IMPLIED WARRANTIES, INCLUDING, BUT NOT LIMITED TO, THE
IMPLIED WARRANTIES OF MERCHANTABILITY AND FITNESS FOR A PARTICULAR PURPOSE ARE
DISCLAIMED. IN NO EVENT SHALL THE COPYRIGHT HOLDER OR CONTRIBUTORS BE LIABLE
FOR ANY DIRECT, INDIRECT, INCIDENTAL, SPECIAL, EXEMPLARY, OR CONSEQUENTIAL
DAMAGES (INCLUDING, BUT NOT LIMITED TO, PROCUREMENT OF SUBSTITUTE GOODS OR
SERVICES; LOSS OF USE, DATA, OR PROFITS; OR BUSINESS INTERRUPTION) HOWEVER
CAUSED AND ON ANY THEORY OF LIABILITY, WHETHER IN CONTRACT, STRICT LIABILITY,
OR TORT (INCLUDING NEGLIGENCE OR OTHERWISE) ARISING IN ANY WAY OUT OF THE USE
OF THIS SOFTWARE, EVEN IF ADVISED OF THE POSSIBILITY OF SUCH DAMAGE.`

const MATHML = `Copyright 1998-2022 W3C (MIT, ERCIM, Keio, Beihang)

The names of the attributes are taken from this schema for MathML Core, under the W3C Software Notice and License:
http://www.w3.org/Consortium/Legal/2002/copyright-software-20021231`

/**
 * @param {string} mitTerms
 * @returns {[source: string, notice: string][]}
 */
export function tableNotices(mitTerms) {
  const webref = `Copyright (c) 2020 World Wide Web Consortium\n\n${mitTerms}`
  const wormer = `Copyright (c) Titus Wormer <tituswormer@gmail.com>\n\n${mitTerms}`
  return [
    ['@webref/elements 2.9.0 (MIT)', webref],
    ['@webref/idl 3.85.0 (MIT)', webref],
    ['html-element-attributes 3.5.0 (MIT)', wormer],
    ['svg-element-attributes 2.2.0 (MIT)', wormer],
    ['mathml4-core.rnc (W3C)', MATHML],
    ['the HTML Standard (BSD-3-Clause)', `Copyright (c) WHATWG (Apple, Google, Mozilla, Microsoft)\n\n${BSD_TERMS}`],
  ]
}
